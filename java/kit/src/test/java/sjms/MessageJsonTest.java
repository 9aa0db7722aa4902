package sjms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.command.ActiveMQObjectMessage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageJsonTest {
    private Connection connection;
    private Session session;

    @BeforeEach
    void connect() throws JMSException {
        connection = Vendor.factory().createConnection();
        session = connection.createSession();
        connection.start();
    }

    @AfterEach
    void disconnect() throws JMSException {
        connection.close();
    }

    private static void assertJson(String expected, JsonElement got) {
        assertEquals(expected.replace('\'', '"'), got.toString());
    }

    /** Leaves out the property that this vendor lists on every message. */
    private static JsonObject write(Message message) {
        JsonObject json = MessageJson.write(message);
        json.getAsJsonObject("properties").remove("JMSXDeliveryCount");
        return json;
    }

    @Test
    void anUnsentMessageHasOnlyTheHeadersThatItsSenderSet() throws JMSException {
        Message message = session.createTextMessage(null);
        message.setJMSReplyTo(session.createTopic("t"));
        message.setJMSCorrelationID("c");
        assertJson(
                "{'type':'text','headers':{'JMSReplyTo':'topic://t','JMSCorrelationID':'c'},'properties':{},"
                        + "'body':{'text':null}}",
                write(message));
    }

    /** One class for every kind of destination, as some vendors have. */
    public record AnyKind(boolean isQueue, boolean isTemporary) implements TemporaryQueue, TemporaryTopic {
        @Override
        public String getQueueName() {
            return "q";
        }

        @Override
        public String getTopicName() {
            return "t";
        }

        @Override
        public void delete() {}
    }

    @Test
    void aDestinationOfEveryKindIsAskedWhichItIs() throws JMSException {
        assertEquals("queue://q", MessageJson.destination(new AnyKind(true, false)));
        assertEquals("temp-topic://t", MessageJson.destination(new AnyKind(false, true)));
    }

    @Test
    void aSentMessageHasItsStamps() throws JMSException {
        var replies = session.createTemporaryQueue();
        var topic = session.createTemporaryTopic();
        Message message = session.createMessage();
        message.setJMSReplyTo(replies);
        session.createProducer(topic).send(message, DeliveryMode.NON_PERSISTENT, 7, 60_000);

        JsonObject headers = write(message).getAsJsonObject("headers");
        assertEquals("temp-topic://" + topic.getTopicName(), headers.get("JMSDestination").getAsString());
        assertEquals("temp-queue://" + replies.getQueueName(), headers.get("JMSReplyTo").getAsString());
        assertEquals(message.getJMSMessageID(), headers.get("JMSMessageID").getAsString());
        assertJson("'NON_PERSISTENT'", headers.get("JMSDeliveryMode"));
        assertJson("7", headers.get("JMSPriority"));
        assertEquals(60_000, headers.get("JMSExpiration").getAsLong() - headers.get("JMSTimestamp").getAsLong());
    }

    @Test
    void propertiesKeepTheirTypes() throws JMSException {
        Map<Object, String> forms = Map.of(
                "1", "'1'",
                true, "true",
                (byte) 1, "{'byte':1}",
                (short) 1, "{'short':1}",
                1, "{'int':1}",
                1L, "{'long':1}",
                Long.MIN_VALUE, "{'long':'-9223372036854775808'}",
                0.1f, "{'float':0.1}",
                Float.NEGATIVE_INFINITY, "{'float':'-Infinity'}",
                Double.NaN, "{'double':'NaN'}");
        Message message = session.createMessage();
        for (var form : forms.entrySet()) {
            message.setObjectProperty("p", form.getKey());
            assertJson("{'p':" + form.getValue() + "}", write(message).get("properties"));
        }
        message.setStringProperty("p", null);
        assertJson("{'p':null}", write(message).get("properties"));
        message.setObjectProperty("p", List.of(1));
        assertThrows(JMSRuntimeException.class, () -> write(message));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bytesStayWritableOrReadable(boolean compressed) throws JMSException {
        ((ActiveMQConnection) connection).setUseCompression(compressed);
        var queue = session.createQueue("q");
        BytesMessage message = session.createBytesMessage();
        assertJson("{'base64':''}", write(message).get("body"));
        message.writeBytes(new byte[] {1, 2});
        assertJson("{'base64':'AQI='}", write(message).get("body"));
        message.writeByte((byte) 3);
        session.createProducer(queue).send(message);
        assertJson("{'base64':'AQID'}", write(message).get("body"));

        var received = (BytesMessage) session.createConsumer(queue).receive();
        received.readByte();
        assertJson("{'base64':'AQID'}", write(received).get("body"));
        byte[] content = new byte[3];
        received.readBytes(content);
        assertArrayEquals(new byte[] {1, 2, 3}, content);
    }

    @Test
    void anObjectIsNeverDeserialised() {
        var message = new ActiveMQObjectMessage() {
            @Override
            public Serializable getObject() {
                throw new AssertionError("deserialised");
            }
        };
        assertJson("{'type':'object','headers':{},'properties':{}}", write(message));
    }

    @Test
    void halfASurrogatePairIsRefusedRatherThanReplaced() throws JMSException {
        JsonObject json = write(session.createTextMessage("\ud800"));
        assertThrows(IllegalArgumentException.class, () -> JsonLines.write(json, OutputStream.nullOutputStream()));
    }
}
