package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.List;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.apache.activemq.command.ActiveMQQueue;
import org.junit.jupiter.api.Test;
import sjms.Context;
import sjms.MessageParser;
import sjms.Result;

class OrderTest {
    private static final String CASE = "headers/priority-from-uri";
    private static final String ENVELOPE = """
            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">
              <s:Body><echo xmlns="urn:example">hello</echo></s:Body>
            </s:Envelope>""";

    @Test
    void aRequestMustHaveThePriorityOfItsAddress() throws JMSException {
        try (var parser = new MessageParser()) {
            Context context = Context.request().uri("jms:jndi:orders?priority=8");
            parser.matchCase(sentRequest(8), context, CASE).assertPassed();

            Result wrong = parser.matchCase(sentRequest(4), context, CASE);
            assertFalse(wrong.conforms());
            assertEquals(List.of("priority-header"), wrong.findings().stream().map(Result.Finding::rule).toList());
        }
    }

    /** Stands for what your stack has sent. Any vendor's message will do; ActiveMQ's come with the kit. */
    private static Message sentRequest(int priority) throws JMSException {
        var message = new ActiveMQBytesMessage();
        message.writeBytes(ENVELOPE.getBytes(UTF_8));
        message.setStringProperty("SOAPJMS_bindingVersion", "1.0");
        message.setStringProperty("SOAPJMS_contentType", "text/xml; charset=utf-8");
        message.setStringProperty("SOAPJMS_requestURI", "jms:jndi:orders");
        message.setJMSReplyTo(new ActiveMQQueue("replies"));
        // The send call sets these.
        message.setJMSDestination(new ActiveMQQueue("orders.in"));
        message.setJMSMessageID("ID:example:1");
        message.setJMSTimestamp(System.currentTimeMillis());
        message.setJMSDeliveryMode(Message.DEFAULT_DELIVERY_MODE);
        message.setJMSPriority(priority);
        return message;
    }
}
