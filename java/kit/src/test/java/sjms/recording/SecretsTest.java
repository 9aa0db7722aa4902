package sjms.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource({
        "jms:queue:q?user=u&password=s;3?c=t&a=1, jms:queue:q?user=u&password=***&a=1",
        "jms:queue:q?keyPass=a&authToken=b&PWD=c, jms:queue:q?keyPass=***&authToken=***&PWD=***",
        "jms:queue:q?passphrase=a&apiKey=b%26c, jms:queue:q?passphrase=***&apiKey=***",
        "jms:jndi:q?jndi-java.naming.security.credentials=x, jms:jndi:q?jndi-java.naming.security.credentials=***",
        "jms:jndi:q?pass%77ord=x, jms:jndi:q?pass%77ord=***",
        "jms:jndi:q?jndiURL=amqp://u:p@w@host:1/v, jms:jndi:q?jndiURL=amqp://u:***@host:1/v",
        "jms:jndi:q?jndiURL=amqp%3A%2F%2Fu%3Ap%40host, jms:jndi:q?jndiURL=***",
        "jms:jndi:q?jndiURL=tcp://h:1?jms.password=x@y, jms:jndi:q?jndiURL=tcp://h:1?jms.password=***",
        "jms:jndi:q?jndiURL=tcp%3A%2F%2Fh%3Fa%3D1%26secret%3Dx, jms:jndi:q?jndiURL=***",
    })
    void passwordsAreMasked(String uri, String masked) {
        assertEquals(masked, Secrets.mask(uri));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jms:queue:passwords?bypass=1&tokens=2&", "jms:jndi:q?jndiURL=tcp://u@h:1", "5%", ""})
    void otherTextStays(String text) {
        assertEquals(text, Secrets.mask(text));
    }

    @Test
    void anActionIsNotAnAddress() {
        var properties = new JsonObject();
        properties.addProperty("SOAPJMS_soapAction", "urn:a?token=1");
        properties.addProperty("SOAPJMS_contentType", "application/soap+xml; action=\"urn:a?token=1\"");
        JsonObject before = properties.deepCopy();
        Secrets.maskProperties(properties);
        assertEquals(before, properties);
    }
}
