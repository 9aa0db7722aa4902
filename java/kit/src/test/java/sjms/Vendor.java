package sjms;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.UUID;
import org.apache.activemq.ActiveMQConnectionFactory;

/** A real vendor for tests, and a conforming message to send through it. */
public final class Vendor {
    private Vendor() {}

    /** Its broker is in this process, opens no socket, and lives as long as a connection to it. */
    public static ActiveMQConnectionFactory factory() {
        return new ActiveMQConnectionFactory("vm://" + UUID.randomUUID()
                + "?broker.persistent=false&broker.useJmx=false&broker.useShutdownHook=false");
    }

    public static String envelope(String text) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body><echo xmlns='urn:example'>"
                + text + "</echo></s:Body></s:Envelope>";
    }

    public static BytesMessage soap(Session session, String text) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.setStringProperty("SOAPJMS_bindingVersion", "1.0");
        message.setStringProperty("SOAPJMS_contentType", "text/xml; charset=utf-8");
        message.setStringProperty("SOAPJMS_requestURI", "jms:jndi:orders");
        message.writeBytes(envelope(text).getBytes(UTF_8));
        return message;
    }
}
