//! The lines of the protocol. `schemas/adapter.schema.json` says the same for other languages.

use jms::{DeliveryMode, Destination, JndiEnvironment, SendOptions};
use party::{Call, Endpoint, Failure, Feature, JndiProvider, WsdlInput};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use sjmsmdl::{MessageFile, Payload, Settings, SoapVersion, unknown_name};
use strum::VariantNames;

use crate::Party;

const VERSION: u64 = 1;

/// One line from an adapter, not yet understood.
#[derive(Clone)]
pub struct Line(Map<String, Value>);

impl Line {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(bytes).map(Self).map_err(|error| {
            let line = sjmsmdl::mask_text(&String::from_utf8_lossy(bytes.get(..4096).unwrap_or(bytes)));
            let start: String = line.trim().chars().take(200).collect();
            format!("it wrote {start:?}, which is no JSON object ({error}); a log belongs on standard error")
        })
    }

    fn into<T: DeserializeOwned>(self) -> Result<T, String> {
        let op = self.0.get("op").cloned().unwrap_or_default();
        serde_json::from_value(self.0.into())
            .map_err(|error| format!("its line with the op {op} breaks the protocol: {error}"))
    }

    pub fn hello(mut self, role: Party) -> Result<Hello, String> {
        if self.0.remove("op").is_none_or(|op| op != "hello") {
            return Err(r#"its first line does not have "op": "hello""#.into());
        }
        match self.0.remove("protocol") {
            Some(version) if version == VERSION => {}
            other => {
                return Err(format!(
                    "it speaks protocol {}, and sjms speaks {VERSION}",
                    other.unwrap_or_default()
                ));
            }
        }
        let hello: Hello =
            serde_json::from_value(self.0.into()).map_err(|error| format!("its hello is wrong: {error}"))?;
        if hello.roles.contains(&role) {
            Ok(hello)
        } else {
            Err(format!("its hello does not list the role {role}"))
        }
    }

    /// The reply of a provider adapter, with its `id`.
    pub fn reply(self) -> Result<(u64, Result<Value, jms::Error>), String> {
        #[derive(Deserialize)]
        #[serde(tag = "op", rename_all = "lowercase")]
        enum Reply {
            Reply {
                id: u64,
                #[serde(default)]
                value: Value,
                error: Option<Refusal>,
            },
        }
        #[derive(Deserialize)]
        #[serde(tag = "kind", content = "reason", rename_all = "kebab-case")]
        enum Refusal {
            NoSuchDestination(String),
            Invalid(String),
            CannotCarry(String),
            Unavailable(String),
            Provider(String),
        }
        let Reply::Reply { id, value, error } = self.into()?;
        let masked = |reason: String| sjmsmdl::mask_text(&reason);
        Ok((
            id,
            match error {
                None => Ok(value),
                Some(Refusal::NoSuchDestination(reason)) => {
                    Err(jms::Error::NoSuchDestination(masked(reason)))
                }
                Some(Refusal::Invalid(reason)) => Err(jms::Error::Invalid(masked(reason))),
                Some(Refusal::CannotCarry(reason)) => Err(jms::Error::CannotCarry(masked(reason))),
                Some(Refusal::Unavailable(reason)) => Err(jms::Error::Unavailable(masked(reason))),
                Some(Refusal::Provider(reason)) => Err(jms::Error::Refused(masked(reason))),
            },
        ))
    }

    /// The request, with its `id`, which only `done` lacks.
    pub fn request(mut self, case: &str) -> Result<(Value, Request), String> {
        match self.0.remove("case") {
            Some(named) if named == case => {}
            other => {
                return Err(format!(
                    "it wrote a line for the case {} during the case {case:?}",
                    other.unwrap_or_default()
                ));
            }
        }
        match (self.0.remove("id"), self.into()?) {
            (id, done @ Request::Done { .. }) => Ok((id.unwrap_or_default(), done)),
            (Some(id), request) => Ok((id, request)),
            (None, _) => Err("it made a request that has no id".into()),
        }
    }
}

/// Whether an adapter may write this line at some point of a case. It is public for the fuzzer alone.
#[doc(hidden)]
pub fn is_adapter_line(bytes: &[u8], case: &str) -> bool {
    let is_request = |line: Line| match line.request(case) {
        Ok((_, Request::Done { error: Some(ending), .. })) => Failure::try_from(ending).is_ok(),
        other => other.is_ok(),
    };
    Line::parse(bytes).is_ok_and(|line| {
        line.clone().hello(Party::Client).is_ok() || line.clone().reply().is_ok() || is_request(line)
    })
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hello {
    pub name: String,
    pub version: String,
    roles: Vec<Party>,
    #[serde(default, deserialize_with = "features")]
    pub features: Vec<Feature>,
    #[serde(default)]
    pub jndi: JndiProvider,
    /// Of a provider, as `HOST:PORT`.
    pub broker: Option<String>,
}

fn features<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<Feature>, D::Error> {
    let feature = |name: String| {
        name.parse().map_err(|_| serde::de::Error::custom(unknown_name("feature", &name, Feature::VARIANTS)))
    };
    Vec::<String>::deserialize(input)?.into_iter().map(feature).collect()
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    Resolve {
        name: String,
        #[serde(default)]
        environment: JndiEnvironment,
    },
    Create {
        kind: String,
    },
    Subscribe {
        from: Destination,
    },
    Receive {
        from: Destination,
    },
    Send {
        to: Destination,
        message: Box<MessageFile>,
        #[serde(default)]
        options: Options,
    },
    Close {},
    Deliver {
        payload: Payload,
    },
    Done {
        payload: Option<Payload>,
        error: Option<Ending>,
    },
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    delivery_mode: Option<DeliveryMode>,
    priority: Option<i32>,
    time_to_live: Option<i64>,
}

impl From<Options> for SendOptions {
    fn from(given: Options) -> Self {
        let defaults = Self::default();
        Self {
            delivery_mode: given.delivery_mode.unwrap_or(defaults.delivery_mode),
            priority: given.priority.unwrap_or(defaults.priority),
            time_to_live: given.time_to_live.unwrap_or(defaults.time_to_live),
        }
    }
}

/// How a job went wrong.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    kind: EndingKind,
    #[serde(default)]
    reason: String,
    subcode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EndingKind {
    Refused,
    NoResponse,
    Failed,
    Crashed,
}

impl TryFrom<Ending> for Failure {
    type Error = String;

    fn try_from(Ending { kind, reason, subcode }: Ending) -> Result<Self, String> {
        let known = |name: String| {
            name.parse().map_err(|_| unknown_name("subcode", &name, sjmsmdl::Subcode::VARIANTS))
        };
        Ok(match kind {
            EndingKind::Refused => Self::Refused { subcode: subcode.map(known).transpose()?, reason },
            EndingKind::NoResponse => Self::NoResponse,
            EndingKind::Failed => Self::Other(reason),
            EndingKind::Crashed => Self::Crashed(reason),
        })
    }
}

fn job(op: &str, address: &str, settings: &Settings, one_way: bool, version: SoapVersion) -> Value {
    let settings: Map<_, _> = settings.iter().map(|(name, value)| (name.into(), value.into())).collect();
    json!({ "op": op, "address": address, "settings": settings, "oneWay": one_way, "soapVersion": version.to_string() })
}

fn wsdl(input: &WsdlInput) -> Value {
    let WsdlInput { file, files, namespace, service, port, operation, .. } = input;
    let encoded = |bytes| base64_simd::STANDARD.encode_to_string(bytes).into();
    let files: Map<_, _> = files.iter().map(|(name, bytes)| (name.clone(), encoded(bytes))).collect();
    json!({ "file": file, "files": files, "namespace": namespace, "service": service, "port": port, "operation": operation })
}

pub fn call(call: &Call) -> Value {
    let mut line = job("call", &call.address, &call.settings, call.one_way, call.version);
    line["wsdl"] = json!(call.wsdl.as_ref().map(wsdl));
    line["payload"] = json!(call.payload);
    line["type"] = json!(call.message_type);
    line["charset"] = json!(call.charset.map(sjmsmdl::Charset::name));
    line["gzip"] = json!(call.gzip);
    line["correlationId"] = json!(call.correlation_id);
    line
}

pub fn serve(endpoint: &Endpoint) -> Value {
    let mut line = job("serve", &endpoint.address, &endpoint.settings, endpoint.one_way, endpoint.version);
    line["wsdl"] = json!(endpoint.wsdl.as_ref().map(wsdl));
    line
}

pub fn reply(id: Value, result: Result<Value, jms::Error>) -> Value {
    let mut line = json!({ "op": "reply", "id": id });
    match result {
        Ok(value) => line["value"] = value,
        Err(error) => {
            let kind = match error {
                jms::Error::NoSuchDestination(_) => "no-such-destination",
                jms::Error::Invalid(_) => "invalid",
                _ => "provider",
            };
            line["error"] = json!({ "kind": kind, "reason": error.to_string() });
        }
    }
    line
}
