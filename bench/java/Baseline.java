import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamWriter;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/**
 * Parses an envelope, builds a description with 15 fields, serialises it and compares it with an expected
 * one, in JAXP. It checks no rule of the binding.
 *
 * <p>Arguments: the mode, the envelope's file, the expected envelope's file. For each number of seconds on
 * standard input it prints the messages per CPU-second.
 *
 * <p>Mode "dom" is the usual way: the description is a DOM. Mode "lean" takes the short cuts that sjms takes:
 * it streams the description with the envelope as CDATA, and tries the bytes before it compares trees. Mode
 * "once" does one message the usual way, and exits.
 */
final class Baseline {
    private static final String[][] FIELDS = {
        {"type", "bytes"},
        {"JMSDestination", "queue://orders"},
        {"JMSReplyTo", "queue://replies"},
        {"JMSMessageID", "ID:5f0c1d52-7a39-4b1e-9d57-0c2a6f4e8b31"},
        {"JMSCorrelationID", "order-7731"},
        {"JMSDeliveryMode", "PERSISTENT"},
        {"JMSPriority", "4"},
        {"JMSTimestamp", "1700000000000"},
        {"JMSExpiration", "0"},
        {"JMSRedelivered", "false"},
        {"SOAPJMS_bindingVersion", "1.0"},
        {"SOAPJMS_contentType", "text/xml; charset=UTF-8"},
        {"SOAPJMS_requestURI", "jms:queue:orders"},
        {"SOAPJMS_soapAction", "urn:example:order"},
        {"SOAPJMS_targetService", "OrderDesk"},
    };

    private final DocumentBuilder builder;
    private final Transformer serialiser = TransformerFactory.newInstance().newTransformer();
    private final XMLOutputFactory writers = XMLOutputFactory.newFactory();
    private final byte[] sent;
    private final byte[] expectedBytes;
    private final boolean samePrefixes;
    private final Element expected;
    /** Keeps the compiler from dropping the serialised text. */
    private volatile String serialised;

    private Baseline(byte[] sent, byte[] expectedBytes) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setNamespaceAware(true);
        factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        builder = factory.newDocumentBuilder();
        this.sent = sent;
        this.expectedBytes = expectedBytes;
        samePrefixes = Arrays.equals(sent, expectedBytes);
        expected = describe(expectedBytes);
    }

    public static void main(String[] arguments) throws Exception {
        boolean lean = arguments[0].equals("lean");
        Baseline baseline =
                new Baseline(Files.readAllBytes(Path.of(arguments[1])), Files.readAllBytes(Path.of(arguments[2])));
        if (arguments[0].equals("once")) {
            System.exit(baseline.domMatches() ? 0 : 1);
        }
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            long deadline = System.nanoTime() + (long) (Double.parseDouble(line) * 1e9);
            long started = system.getProcessCpuTime();
            long count = 0;
            for (; System.nanoTime() < deadline; count++) {
                if (!(lean ? baseline.leanMatches() : baseline.domMatches())) {
                    throw new AssertionError("the description does not match");
                }
            }
            System.out.println(count * 1e9 / (system.getProcessCpuTime() - started));
        }
    }

    /** The description takes the envelope's place in the parsed document, so nothing is copied. */
    private Element describe(byte[] envelope) throws Exception {
        Document document = builder.parse(new ByteArrayInputStream(unzipped(envelope)));
        Element description = document.createElementNS(null, "request");
        for (String[] field : FIELDS) {
            description.appendChild(document.createElementNS(null, field[0])).setTextContent(field[1]);
        }
        description.appendChild(document.getDocumentElement());
        document.appendChild(description);
        return description;
    }

    private static byte[] unzipped(byte[] body) throws Exception {
        return body[0] == 0x1F ? new GZIPInputStream(new ByteArrayInputStream(body), 1 << 16).readAllBytes() : body;
    }

    private boolean domMatches() throws Exception {
        Element description = describe(sent);
        StringWriter text = new StringWriter(sent.length + 2048);
        serialiser.transform(new DOMSource(description), new StreamResult(text));
        serialised = text.toString();
        return samePrefixes ? description.isEqualNode(expected) : equalByNamespace(description, expected);
    }

    private boolean leanMatches() throws Exception {
        byte[] plain = unzipped(sent);
        Element envelope = builder.parse(new ByteArrayInputStream(plain)).getDocumentElement();
        StringWriter text = new StringWriter(sent.length + 2048);
        XMLStreamWriter writer = writers.createXMLStreamWriter(text);
        writer.writeStartElement("request");
        boolean matches = true;
        Node wanted = expected.getFirstChild();
        for (String[] field : FIELDS) {
            writer.writeStartElement(field[0]);
            writer.writeCharacters(field[1]);
            writer.writeEndElement();
            matches &= field[1].equals(wanted.getTextContent());
            wanted = wanted.getNextSibling();
        }
        writer.writeCData(new String(plain, envelope.getOwnerDocument().getInputEncoding()));
        writer.writeEndDocument();
        serialised = text.toString();
        return matches && (Arrays.equals(sent, expectedBytes) || equalByNamespace(envelope, wanted));
    }

    private static boolean equalByNamespace(Node left, Node right) {
        if (left.getNodeType() != Node.ELEMENT_NODE) {
            return Objects.equals(left.getNodeValue(), right.getNodeValue());
        }
        if (!left.getLocalName().equals(right.getLocalName())
                || !Objects.equals(left.getNamespaceURI(), right.getNamespaceURI())
                || ((left.hasAttributes() || right.hasAttributes())
                        && !(hasAttributesOf(left, right) && hasAttributesOf(right, left)))) {
            return false;
        }
        Node other = right.getFirstChild();
        for (Node child = left.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (other == null || !equalByNamespace(child, other)) {
                return false;
            }
            other = other.getNextSibling();
        }
        return other == null;
    }

    private static boolean hasAttributesOf(Node element, Node model) {
        NamedNodeMap wanted = model.getAttributes();
        for (int index = 0; index < wanted.getLength(); index++) {
            Node attribute = wanted.item(index);
            String namespace = attribute.getNamespaceURI();
            if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(namespace)) {
                Node found = element.getAttributes().getNamedItemNS(namespace, attribute.getLocalName());
                if (found == null || !found.getNodeValue().equals(attribute.getNodeValue())) {
                    return false;
                }
            }
        }
        return true;
    }
}
