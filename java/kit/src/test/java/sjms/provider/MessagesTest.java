package sjms.provider;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static sjms.provider.ScriptedHarness.json;

import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageNotWriteableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sjms.MessageJson;

class MessagesTest {
    private static Message read(String text) throws JMSException {
        return Messages.read(json(text).getAsJsonObject());
    }

    @Test
    void headersAndPropertyTypesAreUnchanged() throws JMSException {
        var text = """
                {type: 'bytes', body: {base64: 'AP8NCg=='},
                 headers: {JMSDestination: 'queue://a', JMSReplyTo: 'temp-queue://r', JMSMessageID: 'ID:007:01',
                           JMSCorrelationID: '', JMSType: 't', JMSDeliveryMode: 'NON_PERSISTENT', JMSPriority: 0,
                           JMSTimestamp: 5, JMSExpiration: 6, JMSDeliveryTime: 7, JMSRedelivered: true},
                 properties: {s: 'true', z: false, n: null, b: {byte: -1}, h: {short: 2}, i: {int: 3},
                              l: {long: '9223372036854775807'}, f: {float: 1.5}, d: {double: '-Infinity'},
                              JMSXGroupID: 'g', JMSXGroupSeq: {int: 4}, JMSXDeliveryCount: {int: 2}}}""";
        assertEquals(json(text), MessageJson.write(read(text)));
    }

    @ParameterizedTest
    @ValueSource(strings = {
        "{type: 'text', body: {text: null}}", "{type: 'text', body: {text: ''}}", "{type: 'bytes', body: {base64: ''}}",
        "{type: 'map'}", "{type: 'stream'}", "{type: 'object'}", "{type: 'message'}"
    })
    void emptyBodiesKeepTheirKind(String text) throws JMSException {
        var written = MessageJson.write(read(text));
        written.remove("headers");
        written.remove("properties");
        assertEquals(json(text), written);
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue:// R&D orders?a=b ", "topic://a,b", "temp-queue://x:y", "temp-topic://queue://z"})
    void destinationNamesAreNotParsed(String destination) throws JMSException {
        var message = read("{type: 'message', headers: {JMSReplyTo: '" + destination + "'}}");
        var headers = MessageJson.write(message).getAsJsonObject("headers");
        assertEquals(destination, headers.get("JMSReplyTo").getAsString());
        assertEquals(destination, Destinations.write(message.getJMSReplyTo()));
        assertEquals(Destinations.read(destination), message.getJMSReplyTo());
    }

    @Test
    void aReceivedMessageIsReadOnly() throws JMSException {
        var message = read("{type: 'message'}");
        assertThrows(MessageNotWriteableException.class, () -> message.setStringProperty("a", "b"));
    }

    @Test
    void selectorsSeeHeadersAndTypedProperties() throws JMSException {
        var message = read("{type: 'message', headers: {JMSMessageID: 'ID:01'}, properties: {n: {int: 3}}}");
        assertTrue(Messages.selector("JMSMessageID = 'ID:01' AND n > 2").test(message));
        assertFalse(Messages.selector("JMSCorrelationID LIKE '%'").test(message));
        assertThrows(InvalidSelectorException.class, () -> Messages.selector("a = 'it's'"));
    }
}
