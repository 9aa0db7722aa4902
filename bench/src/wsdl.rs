//! Times `check wsdl` and `describe wsdl` on documents of growing size.

use std::error::Error;
use std::process::Command;

use crate::program::measure;

const TRANSPORT: &str = "http://www.w3.org/2010/soapjms/";

pub fn print_table(sjms: &str) -> Result<(), Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    println!("`sjms check wsdl` and `sjms describe wsdl`, from start to exit\n");
    println!(
        "| WSDL | Ports | Operations in each | Size, KB | Check, ms | Describe, ms | Describe, peak MB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (version, write) in [("1.1", wsdl11 as fn(usize, usize) -> String), ("2.0", wsdl20)] {
        for (ports, operations) in [(2, 10), (1, 500), (1, 5_000), (500, 1), (5_000, 1)] {
            let text = write(ports, operations);
            std::fs::write(&file, &text)?;
            let time = |command| measure(Command::new(sjms).args([command, "wsdl"]).arg(file.path()));
            let ((check, _), (describe, megabytes)) = (time("check")?, time("describe")?);
            let (size, check, describe) = (text.len() / 1000, check * 1e3, describe * 1e3);
            println!(
                "| {version} | {ports} | {operations} | {size} | {check:.0} | {describe:.0} | {megabytes:.0} |"
            );
        }
    }
    Ok(())
}

/// `count` copies, each with its number for `#`.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string()) + "\n").collect()
}

fn types(operations: usize) -> String {
    let content = r#"<complexType><sequence><element name="id" type="long"/><element name="note" type="string"/></sequence></complexType>"#;
    let elements = numbered(
        operations,
        &format!(r#"<element name="in#">{content}</element><element name="out#">{content}</element>"#),
    );
    format!(
        r#"<types><schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:t">{elements}</schema></types>"#
    )
}

const SETTINGS: &str =
    "<j:timeToLive>60000</j:timeToLive><j:jndiConnectionFactoryName>Factory</j:jndiConnectionFactoryName>";
const ADDRESS: &str = "jms:jndi:queues/orders#?jndiURL=tcp://broker:61616&amp;replyToName=queues/replies#";

fn wsdl11(ports: usize, operations: usize) -> String {
    let messages = r#"<message name="in#"><part name="p" element="t:in#"/></message><message name="out#"><part name="p" element="t:out#"/></message>"#;
    let declared = r#"<operation name="o#"><input message="t:in#"/><output message="t:out#"/></operation>"#;
    let bound = r#"<operation name="o#"><soap:operation soapAction="urn:o#"/>
        <input><soap:body use="literal"/></input><output><soap:body use="literal"/></output></operation>"#;
    let port = format!(
        r#"<port name="P#" binding="t:B"><j:priority>5</j:priority><soap:address location="{ADDRESS}"/></port>"#
    );
    let [messages, declared, bound] = [messages, declared, bound].map(|text| numbered(operations, text));
    format!(
        r#"<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
             xmlns:j="{TRANSPORT}" xmlns:t="urn:t" targetNamespace="urn:t">{}{messages}<portType name="T">{declared}</portType>
           <binding name="B" type="t:T"><soap:binding transport="{TRANSPORT}"/>{SETTINGS}{bound}</binding>
           <service name="S">{}</service></definitions>"#,
        types(operations),
        numbered(ports, &port)
    )
}

fn wsdl20(ports: usize, operations: usize) -> String {
    let declared = r#"<operation name="o#"><input element="t:in#"/><output element="t:out#"/></operation>"#;
    let bound = r#"<operation ref="t:o#" wsoap:action="urn:o#"/>"#;
    let endpoint = format!(
        r#"<endpoint name="P#" binding="t:B" address="{ADDRESS}"><j:priority>5</j:priority></endpoint>"#
    );
    let [declared, bound] = [declared, bound].map(|text| numbered(operations, text));
    format!(
        r#"<description xmlns="http://www.w3.org/ns/wsdl" xmlns:wsoap="http://www.w3.org/ns/wsdl/soap"
             xmlns:j="{TRANSPORT}" xmlns:t="urn:t" targetNamespace="urn:t">{}<interface name="T">{declared}</interface>
           <binding name="B" interface="t:T" type="http://www.w3.org/ns/wsdl/soap" wsoap:protocol="{TRANSPORT}">{SETTINGS}{bound}</binding>
           <service name="S" interface="t:T">{}</service></description>"#,
        types(operations),
        numbered(ports, &endpoint)
    )
}
