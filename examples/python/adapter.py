"""An sjms adapter in Python: a small SOAP over JMS client and service, on the standard library alone.

    sjms run --client 'python3 adapter.py' --service 'python3 adapter.py'

`Harness` and `main` are the protocol. The rest is the SOAP stack, to be replaced by calls to yours.
"""

import base64
import codecs
import json
import re
import sys
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

Json = dict[str, Any]

NAMESPACES = {"1.1": "http://schemas.xmlsoap.org/soap/envelope/", "1.2": "http://www.w3.org/2003/05/soap-envelope"}
MEDIA_TYPES = {"1.1": "text/xml", "1.2": "application/soap+xml"}
JNDI_NAMES = {"jndiURL": "java.naming.provider.url", "jndiInitialContextFactory": "java.naming.factory.initial"}
FEATURES = ["queue-variant", "topic-variant", "send-bytes", "send-text", "correlation-id", "other-charsets"]


class RefusedError(Exception):
    """A deliberate refusal, with the binding's subcode or else SOAP's fault code."""

    def __init__(self, reason: str, subcode: str | None = None, code: str = "Sender") -> None:
        super().__init__(reason)
        self.subcode, self.code = subcode, code


class Harness:
    """Asks the harness for one thing at a time."""

    def __init__(self, case: str) -> None:
        self.case = case

    def ask(self, op: str, arguments: Json) -> Any:
        write({"op": op, "case": self.case, "id": 0, **arguments})
        reply = json.loads(sys.stdin.buffer.readline())
        if "error" in reply:
            raise RefusedError(reply["error"]["reason"])
        return reply["value"]


def write(line: Json) -> None:
    print(json.dumps(line), flush=True)


def main() -> None:
    roles = ["client", "service"]
    write({"op": "hello", "protocol": 1, "name": "python", "version": "1.0", "roles": roles, "features": FEATURES})
    while line := sys.stdin.buffer.readline():
        job = json.loads(line)
        try:
            ending = (call if job["op"] == "call" else serve)(Harness(job["case"]), job)
        except RefusedError as refusal:
            ending = {"error": {"kind": "refused", "reason": str(refusal), "subcode": refusal.subcode}}
        write({"op": "done", "case": job["case"], **ending})


class Address:
    def __init__(self, uri: str, environment: dict[str, str]) -> None:
        parts = re.fullmatch(r"(jms:([^:?]+):([^?]+))(?:\?(.*))?", uri)
        if not parts:
            raise RefusedError("not a jms: URI", "malformedRequestURI")
        self.base, self.variant, self.name = parts[1], parts[2], unquote(parts[3])
        if self.variant not in ("jndi", "queue", "topic"):
            raise RefusedError(f"no variant {self.variant}", "unsupportedLookupVariant")
        pairs = (pair.partition("=") for pair in (parts[4] or "").split("&"))
        self.settings = {unquote(name): unquote(value) for name, _, value in pairs} | environment

    def locate(self, harness: Harness, name: str, kind: str) -> str:
        if self.variant != "jndi":
            return f"{kind}://{name}"
        jndi = {
            JNDI_NAMES.get(key, key.removeprefix("jndi-")): value
            for key, value in self.settings.items()
            if key in JNDI_NAMES or key.startswith("jndi-")
        }
        return str(harness.ask("resolve", {"name": name, "environment": jndi}))

    def reply_to(self, harness: Harness) -> str:
        if "replyToName" in self.settings:
            return self.locate(harness, self.settings["replyToName"], "queue")
        if "topicReplyToName" in self.settings and self.variant != "jndi":
            return f"topic://{self.settings['topicReplyToName']}"
        return str(harness.ask("create", {"kind": "temp-queue"}))


def call(harness: Harness, job: Json) -> Json:
    address = Address(job["address"], job["settings"])
    settings = address.settings
    options = {name: int(settings[name]) for name in ("priority", "timeToLive") if name in settings}
    mode = {"deliveryMode": settings.get("deliveryMode", "PERSISTENT")}
    if mode["deliveryMode"] not in ("PERSISTENT", "NON_PERSISTENT"):
        raise RefusedError("no such delivery mode")
    properties = {f"SOAPJMS_{name}": settings[name] for name in ("targetService", "soapAction") if name in settings}
    request = pack(job["payload"]["envelope"], job["soapVersion"], job["type"] or "bytes")
    request["properties"] |= properties | {"SOAPJMS_requestURI": address.base}
    request["headers"] = {"JMSCorrelationID": job["correlationId"]}
    to = address.locate(harness, address.name, address.variant)
    if not job["oneWay"]:
        replies = request["headers"]["JMSReplyTo"] = address.reply_to(harness)
        harness.ask("subscribe", {"from": replies})
    sent = harness.ask("send", {"to": to, "message": request, "options": options | mode})
    if job["oneWay"]:
        return {}
    while response := harness.ask("receive", {"from": replies}):
        if response["headers"].get("JMSCorrelationID") == sent.get("JMSCorrelationID", sent["JMSMessageID"]):
            return {"payload": {"envelope": unpack(response, job["soapVersion"])}}
    return {"error": {"kind": "no-response"}}


def serve(harness: Harness, job: Json) -> Json:
    address, version = Address(job["address"], job["settings"]), job["soapVersion"]
    requests = address.locate(harness, address.name, address.variant)
    harness.ask("subscribe", {"from": requests})
    while request := harness.ask("receive", {"from": requests}):
        headers, properties = request["headers"], request["properties"]
        try:
            check_request(properties, version)
            answer = harness.ask("deliver", {"payload": {"envelope": unpack(request, version)}})["envelope"]
        except RefusedError as refusal:
            answer = fault(refusal, version)
        if "JMSReplyTo" in headers and not job["oneWay"]:
            response = pack(answer, version, "text" if request["type"] == "text" else "bytes")
            response["headers"] = {"JMSCorrelationID": headers.get("JMSCorrelationID", headers["JMSMessageID"])}
            response["properties"]["SOAPJMS_requestURI"] = properties.get("SOAPJMS_requestURI")
            life = headers["JMSExpiration"] and headers["JMSExpiration"] - headers["JMSTimestamp"]
            options = {"deliveryMode": headers["JMSDeliveryMode"], "timeToLive": life}
            harness.ask("send", {"to": headers["JMSReplyTo"], "message": response, "options": options})
    return {}


def check_request(properties: Json, version: str) -> None:
    if "SOAPJMS_requestURI" not in properties:
        raise RefusedError("no request URI", "missingRequestURI")
    if "targetService" in Address(properties["SOAPJMS_requestURI"], {}).settings:
        raise RefusedError("a target service in the URI", "targetServiceNotAllowedInRequestURI")
    action = parameter(properties.get("SOAPJMS_contentType", ""), "action")
    if version == "1.2" and action and action != properties.get("SOAPJMS_soapAction", action).strip('"'):
        raise RefusedError("two actions", "mismatchedSoapAction")


def parameter(text: str, name: str) -> str | None:
    found = re.search(rf"""\b{name}=["']?([^"';]+)""", text)
    return found[1] if found else None


def pack(envelope: str, version: str, kind: str) -> Json:
    is_fault = ElementTree.fromstring(envelope).find(f"*/{{{NAMESPACES[version]}}}Fault") is not None
    content_type = f"{MEDIA_TYPES[version]}; charset=UTF-8"
    properties = {"SOAPJMS_bindingVersion": "1.0", "SOAPJMS_contentType": content_type, "SOAPJMS_isFault": is_fault}
    return {"type": kind, "properties": properties, "body": {"text": envelope}}


def unpack(message: Json, version: str) -> str:
    properties, soap = message["properties"], f"{{{NAMESPACES[version]}}}"
    if message["type"] not in ("bytes", "text"):
        raise RefusedError("neither bytes nor text", "unsupportedJMSMessageFormat")
    if properties.get("SOAPJMS_bindingVersion", "1.0") != "1.0":
        raise RefusedError("another binding version", "unrecognizedBindingVersion")
    if properties.get("SOAPJMS_contentEncoding", "identity") != "identity":
        raise RefusedError("a content coding", "contentEncodingNotSupported")
    if "SOAPJMS_contentType" not in properties:
        raise RefusedError("no content type", "missingContentType")
    try:
        body, charset = message["body"], parameter(properties["SOAPJMS_contentType"], "charset")
        text = decode(base64.b64decode(body["base64"]), charset) if "base64" in body else body["text"] or ""
        text = re.sub(r"^<\?xml\s[^>]*>", "", text)
        if "<!DOCTYPE" in text:
            raise RefusedError("a document type declaration")
        envelope = ElementTree.fromstring(text)
    except (ElementTree.ParseError, UnicodeError, LookupError) as error:
        raise RefusedError("not well-formed XML") from error
    if envelope.tag != f"{soap}Envelope":
        raise RefusedError("not our envelope", code="VersionMismatch")
    if envelope.find(f"{soap}Body") is None:
        raise RefusedError("no Body")
    for block in envelope.iterfind(f"{soap}Header/*"):
        is_ours = not {f"{soap}role", f"{soap}actor"} & block.attrib.keys()
        if is_ours and block.get(f"{soap}mustUnderstand") in ("1", "true"):
            raise RefusedError("a mandatory header block", code="MustUnderstand")
    return text


def decode(data: bytes, charset: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        own: str | None = "utf-16"
    else:
        own = parameter(data.partition(b"?>")[0].decode("latin-1"), "encoding") if data.startswith(b"<?xml") else None
    if charset and charset.lower() != (own or "utf-8").lower():
        raise RefusedError("two charsets", "contentTypeMismatch")
    return data.decode(own or "utf-8-sig")


def fault(refusal: RefusedError, version: str) -> str:
    if version == "1.1":
        code = f"j:{refusal.subcode}" if refusal.subcode else "e:" + refusal.code.replace("Sender", "Client")
        content = f"<faultcode>{code}</faultcode><faultstring>refused</faultstring>"
    else:
        subcode = f"<e:Subcode><e:Value>j:{refusal.subcode}</e:Value></e:Subcode>" if refusal.subcode else ""
        content = f"<e:Code><e:Value>e:{refusal.code}</e:Value>{subcode}</e:Code>"
        content += "<e:Reason><e:Text xml:lang='en'>refused</e:Text></e:Reason>"
    namespaces = f"xmlns:e='{NAMESPACES[version]}' xmlns:j='http://www.w3.org/2010/soapjms/'"
    return f"<e:Envelope {namespaces}><e:Body><e:Fault>{content}</e:Fault></e:Body></e:Envelope>"


if __name__ == "__main__":
    main()
