use std::path::Path;

use sjms_wsdl::{Error, Wsdl};
use sjmsmdl::Limits;

pub const TRANSPORT: &str = r#"transport="http://www.w3.org/2010/soapjms/""#;

/// The comments mark places for a test to fill.
pub const WSDL11: &str = r#"<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:t="urn:t" targetNamespace="urn:t"
    xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/" xmlns:j="http://www.w3.org/2010/soapjms/"><!--top-->
  <message name="M"/>
  <portType name="Orders">
    <operation name="order"><input message="t:M"/><output message="t:M"/></operation>
  </portType>
  <binding name="Binding" type="t:Orders">
    <soap:binding transport="http://www.w3.org/2010/soapjms/"/>
    <!--binding-->
    <operation name="order" ><soap:operation soapAction="urn:order"/><!--operation--></operation>
  </binding>
  <service name="Shop">
    <!--service-->
    <port name="Jms" binding="t:Binding">
      <!--port-->
      <soap:address location="jms:queue:orders"/>
    </port>
  </service>
</definitions>"#;

pub const WSDL20: &str = r#"<description xmlns="http://www.w3.org/ns/wsdl" xmlns:t="urn:t" targetNamespace="urn:t"
    xmlns:wsoap="http://www.w3.org/ns/wsdl/soap" xmlns:j="http://www.w3.org/2010/soapjms/"><!--top-->
  <interface name="Orders"><operation name="order"/></interface>
  <binding name="Binding" interface="t:Orders" type="http://www.w3.org/ns/wsdl/soap" wsoap:protocol="http://www.w3.org/2010/soapjms/">
    <!--binding-->
    <operation ref="t:order" wsoap:action="urn:order"/>
  </binding>
  <service name="Shop" interface="t:Orders" >
    <!--service-->
    <endpoint name="Jms" binding="t:Binding" address="jms:queue:orders"><!--port--></endpoint>
  </service>
</description>"#;

#[track_caller]
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| {
        assert!(text.contains(old), "no {old:?}");
        text.replacen(old, new, 1)
    })
}

/// The first file is the WSDL.
pub fn read_within(files: &[(&str, &str)], limits: &Limits) -> Result<Wsdl, Error> {
    let file = |path: &Path| {
        let found = files.iter().find(|(name, _)| path == Path::new(name));
        found.map(|(_, text)| text.to_string().into()).ok_or("no such file".to_owned())
    };
    Wsdl::read(files[0].0.as_ref(), files[0].1.to_owned().into(), &file, limits)
}

pub fn read_all(files: &[(&str, &str)]) -> Wsdl {
    read_within(files, &Limits::DEFAULT).unwrap()
}

pub fn read(text: &str) -> Wsdl {
    read_all(&[("a.wsdl", text)])
}

/// Each as `rule file:line: message`, less the note that WSDL 2.0 always has.
pub fn findings(wsdl: &Wsdl) -> Vec<String> {
    let findings = wsdl.check().unwrap().findings.into_iter().map(|located| located.finding);
    let findings = findings.filter(|found| found.rule.name != "wsdl-non-normative");
    findings.map(|found| format!("{} {}", found.rule.name, found.message)).collect()
}

pub fn verdict(wsdl: &Wsdl) -> Option<bool> {
    sjmsmdl::rules::verdict(&Vec::from_iter(
        wsdl.check().unwrap().findings.into_iter().map(|located| located.finding),
    ))
}

/// Asserts that the findings start as given.
#[track_caller]
pub fn assert_findings(wsdl: &Wsdl, starts: &[&str]) {
    let found = findings(wsdl);
    let agree = found.len() == starts.len()
        && found.iter().zip(starts).all(|(found, start)| found.starts_with(start));
    assert!(agree, "wanted {starts:#?}, found {found:#?}");
}
