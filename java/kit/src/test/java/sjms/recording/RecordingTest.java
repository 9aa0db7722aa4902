package sjms.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.ServerSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sjms.Vendor;

class RecordingTest {
    private Path file;
    private Recording recording;
    private ConnectionFactory factory;
    private Connection connection;
    private Session session;
    private Queue queue;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        file = directory.resolve("messages.jsonl");
        recording = new Recording(file);
        factory = recording.wrap(Vendor.factory());
        connection = factory.createConnection();
        session = connection.createSession();
        queue = session.createQueue("q");
        connection.start();
    }

    @AfterEach
    void disconnect() throws Exception {
        connection.close();
        recording.close();
    }

    /** What stands at this path in each line so far, or "-". */
    private List<String> recorded(String... path) {
        try (var lines = Files.lines(file)) {
            return lines.map(line -> at(JsonParser.parseString(line), path)).toList();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static String at(JsonElement json, String... path) {
        for (String key : path) {
            json = json.getAsJsonObject().get(key);
            if (json == null) return "-";
        }
        return json.toString().replace("\"", "");
    }

    @Test
    void aSendIsRecordedWithTheArgumentsInEffect() throws JMSException {
        var producer = session.createProducer(queue);
        producer.setPriority(6);
        producer.send(session.createMessage());
        session.createProducer(null).send(queue, session.createMessage(), DeliveryMode.NON_PERSISTENT, 1, 60_000);
        ((TopicSession) session).createPublisher(session.createTopic("t")).publish(session.createMessage());

        assertEquals(
                List.of(
                        "{deliveryMode:PERSISTENT,priority:6,timeToLive:0}",
                        "{deliveryMode:NON_PERSISTENT,priority:1,timeToLive:60000}",
                        "{deliveryMode:PERSISTENT,priority:4,timeToLive:0}"),
                recorded("context", "send"));
        assertEquals(List.of("6", "1", "4"), recorded("headers", "JMSPriority"));
        assertEquals(List.of("queue://q", "queue://q", "topic://t"), recorded("headers", "JMSDestination"));
    }

    @Test
    void aReceiveIsRecordedOnlyIfItGivesAMessage() throws JMSException {
        var consumer = session.createConsumer(queue);
        assertNull(consumer.receiveNoWait());
        session.createProducer(queue).send(session.createTextMessage("a"));
        assertEquals("a", consumer.receive().getBody(String.class));
        assertEquals(List.of("sent", "received"), recorded("event"));
        assertEquals(List.of("a", "a"), recorded("body", "text"));
    }

    @Test
    void aListenersMessageIsRecordedFirst() throws Exception {
        session.createProducer(queue).send(session.createMessage());
        var seen = new CompletableFuture<List<String>>();
        MessageListener listener = message -> seen.complete(recorded("event"));
        var consumer = session.createConsumer(queue);
        consumer.setMessageListener(listener);
        assertEquals(List.of("sent", "received"), seen.get());
        assertSame(listener, consumer.getMessageListener());
    }

    @Test
    void aConnectionConsumerStillDelivers() throws Exception {
        session.createProducer(queue).send(session.createMessage());
        var seen = new CompletableFuture<List<String>>();
        session.setMessageListener(message -> seen.complete(recorded("event")));
        var server = new ServerSession() {
            @Override
            public Session getSession() {
                return session;
            }

            @Override
            public void start() {
                session.run();
            }
        };
        connection.createConnectionConsumer(queue, null, () -> server, 1);
        assertEquals(List.of("sent", "received"), seen.get());
    }

    @Test
    void theSimplifiedApiIsRecorded() throws JMSException {
        try (JMSContext context = factory.createContext()) {
            var producer = context.createProducer();
            assertSame(producer, producer.setPriority(7).setProperty("p", "v").send(queue, "a"));
            producer.send(queue, new byte[] {1}).send(queue, Map.of("k", 1)).send(queue, 5);
            producer.send(queue, context.createMessage());
            assertEquals("v", context.createConsumer(queue).receive().getStringProperty("p"));
        }
        assertEquals(List.of("text", "bytes", "map", "object", "message", "text"), recorded("type"));
        assertEquals(List.of("v", "v", "v", "v", "v", "v"), recorded("properties", "p"));
        assertEquals(List.of("7", "7", "7", "7", "7", "-"), recorded("context", "send", "priority"));
    }

    @Test
    void theVendorsTypesAndExceptionsShowThrough() throws JMSException {
        assertInstanceOf(QueueConnectionFactory.class, factory);
        assertEquals(session, session);
        var producer = session.createProducer(queue);
        producer.close();
        assertThrows(jakarta.jms.IllegalStateException.class, () -> producer.send(session.createMessage()));
        assertEquals(List.of(), recorded("event"));
    }

    @Test
    void aPasswordReachesTheReceiverButNotTheFile() throws Exception {
        String uri = "jms:queue:q?password=hunter2";
        Message message = session.createMessage();
        message.setStringProperty("SOAPJMS_requestURI", uri);
        session.createProducer(queue).send(message);
        assertEquals(uri, session.createConsumer(queue).receive().getStringProperty("SOAPJMS_requestURI"));
        assertEquals("jms:queue:q?password=***", recorded("properties", "SOAPJMS_requestURI").get(1));
        assertFalse(Files.readString(file).contains("hunter2"));
    }

    @Test
    void threadsDoNotMixTheirLines() {
        IntStream.range(0, 4)
                .mapToObj(thread -> CompletableFuture.runAsync(this::sendFifty, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertEquals(200, recorded("headers", "JMSMessageID").stream().distinct().count());
    }

    private void sendFifty() {
        try (JMSContext context = factory.createContext()) {
            for (int i = 0; i < 50; i++) context.createProducer().send(queue, "x".repeat(20_000));
        }
    }

    @Test
    void aMessageThatCannotBeRecordedLeavesAMark() throws Exception {
        var lossy = new Recording(file);
        try (JMSContext context = lossy.wrap(Vendor.factory()).createContext()) {
            context.createProducer().send(queue, "\ud800").send(queue, "a");
        }
        assertEquals(List.of("lost", "sent"), recorded("event"));
        assertThrows(IOException.class, lossy::close);
    }

    @Test
    void aFullDiskFailsTheRecordingButNotTheApplication() throws JMSException {
        var full = new Recording(new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("full");
            }
        });
        try (JMSContext context = full.wrap(Vendor.factory()).createContext()) {
            context.createProducer().send(queue, "a");
            assertEquals("a", context.createConsumer(queue).receive().getBody(String.class));
        }
        IOException failure = assertThrows(IOException.class, full::close);
        assertEquals("the recording lacks 2 of its messages", failure.getMessage());
    }
}
