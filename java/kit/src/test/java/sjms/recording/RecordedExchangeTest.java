package sjms.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sjms.Vendor;

/** Recordings, as the real {@code sjms check message} judges them. */
class RecordedExchangeTest {
    private static final String ADDRESS = "jms:jndi:orders";

    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path directory) {
        file = directory.resolve("exchange.jsonl");
    }

    private void exchange(String requestUri, boolean echoesMessageId) throws Exception {
        try (var recording = new Recording(file);
                Connection connection = recording.wrap(Vendor.factory()).createConnection()) {
            connection.start();
            Session session = connection.createSession();
            var orders = session.createQueue("orders.in");
            var replies = session.createTemporaryQueue();

            Message request = Vendor.soap(session, "hello");
            request.setStringProperty("SOAPJMS_requestURI", requestUri);
            request.setJMSReplyTo(replies);
            request.setJMSCorrelationID("order-1");
            session.createProducer(orders).send(request);

            Message received = session.createConsumer(orders).receive();
            Message response = Vendor.soap(session, "hello");
            response.setStringProperty("SOAPJMS_requestURI", requestUri);
            response.setJMSCorrelationID(echoesMessageId ? received.getJMSMessageID() : received.getJMSCorrelationID());
            session.createProducer(received.getJMSReplyTo()).send(response);

            session.createConsumer(replies).receive();
        }
    }

    private String check(int exitCode) throws Exception {
        Process sjms = new ProcessBuilder(System.getProperty("sjms.command"), "check", "message", file.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(sjms.getInputStream().readAllBytes(), UTF_8);
        assertEquals(exitCode, sjms.waitFor(), output);
        return output;
    }

    @Test
    void aConformingExchangePasses() throws Exception {
        exchange(ADDRESS, false);
        assertEquals(4, Files.readAllLines(file).size());
        check(0);
    }

    @Test
    void echoingTheWrongIdFails() throws Exception {
        exchange(ADDRESS, true);
        String output = check(1);
        assertTrue(output.contains("response-correlation"), output);
    }

    @Test
    void aMaskedPasswordIsNoError() throws Exception {
        exchange(ADDRESS + "?password=hunter2", false);
        check(0);
    }

    @Test
    void aRecordingWithAGapGetsNoVerdict() throws Exception {
        exchange(ADDRESS, false);
        Files.writeString(file, "{\"event\":\"lost\",\"error\":\"full\"}\n", StandardOpenOption.APPEND);
        check(2);
    }
}
