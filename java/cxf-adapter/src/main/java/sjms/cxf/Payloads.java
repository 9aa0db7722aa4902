package sjms.cxf;

import jakarta.xml.soap.AttachmentPart;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.Node;
import jakarta.xml.soap.SOAPConstants;
import jakarta.xml.soap.SOAPException;
import jakarta.xml.soap.SOAPFault;
import jakarta.xml.soap.SOAPMessage;
import java.io.StringReader;
import java.util.ArrayList;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.dom.DOMSource;
import org.apache.cxf.binding.soap.SoapMessage;
import org.apache.cxf.binding.soap.saaj.SAAJFactoryResolver;
import org.apache.cxf.staxutils.StaxUtils;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import sjms.adapter.Payload;

/** Payloads to and from SAAJ, the form in which a JAX-WS application handles whole messages. */
final class Payloads {
    private static final String XOP = "http://www.w3.org/2004/08/xop/include";

    private Payloads() {}

    static SOAPMessage toSoap(Payload payload, String soapVersion) throws SOAPException, XMLStreamException {
        var protocol = soapVersion.equals("1.1") ? SOAPConstants.SOAP_1_1_PROTOCOL : SOAPConstants.SOAP_1_2_PROTOCOL;
        var message = MessageFactory.newInstance(protocol).createMessage();
        message.getSOAPPart().setContent(new DOMSource(StaxUtils.read(new StringReader(payload.envelope()))));
        for (var attachment : payload.attachments()) {
            var bytes = attachment.bytes();
            var part = message.createAttachmentPart();
            part.setRawContentBytes(bytes, 0, bytes.length, attachment.contentType());
            part.setContentId("<" + attachment.id() + ">");
            message.addAttachmentPart(part);
        }
        return message;
    }

    static Payload fromSoap(SOAPMessage message) throws SOAPException {
        var attachments = new ArrayList<Payload.Attachment>();
        for (var parts = message.getAttachments(); parts.hasNext(); ) {
            AttachmentPart part = parts.next();
            var id = part.getContentId().replaceAll("^<|>$", "");
            attachments.add(new Payload.Attachment(id, part.getContentType(), part.getRawContentBytes()));
        }
        return new Payload(StaxUtils.toString(message.getSOAPPart().getEnvelope()), attachments);
    }

    /** Puts together the headers, Body element and attachments that CXF read without SAAJ. */
    static SOAPMessage assemble(SoapMessage read, DOMSource body) throws SOAPException {
        var message = SAAJFactoryResolver.createMessageFactory(read.getVersion()).createMessage();
        for (var header : read.getHeaders()) {
            var block = (Element) header.getObject();
            message.getSOAPHeader().appendChild(message.getSOAPPart().importNode(block, true));
        }
        if (body != null) {
            var element = body.getNode() instanceof Document document ? document.getDocumentElement() : body.getNode();
            message.getSOAPBody().appendChild(message.getSOAPPart().importNode(element, true));
        }
        if (read.getAttachments() != null) {
            for (var attachment : read.getAttachments()) {
                var part = message.createAttachmentPart(attachment.getDataHandler());
                part.setContentId(attachment.getId());
                message.addAttachmentPart(part);
            }
        }
        return message;
    }

    /** CXF hands the application a fault without its envelope. */
    static Payload fromFault(SOAPFault fault) {
        // CXF holds an absent Role as "", which SAAJ would write out as an element that was never received.
        if (fault.getFaultActor() == null || fault.getFaultActor().isEmpty()) {
            fault.getChildElements(new QName(fault.getNamespaceURI(), "Role")).forEachRemaining(Node::detachNode);
        }
        return new Payload("<e:Envelope xmlns:e='%s'><e:Body>%s</e:Body></e:Envelope>"
                .formatted(fault.getNamespaceURI(), StaxUtils.toString(fault)));
    }

    static boolean usesMtom(SOAPMessage message) throws SOAPException {
        return message.getSOAPBody().getElementsByTagNameNS(XOP, "Include").getLength() > 0;
    }
}
