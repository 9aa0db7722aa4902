package sjms.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.command.ActiveMQMessage;
import org.junit.jupiter.api.Test;

/** The calls that our test vendor lacks, against stand-ins. */
class OptionalCallsTest {
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final Recording recording = new Recording(file);
    private final Message message = new ActiveMQMessage();
    private final List<CompletionListener> pending = new ArrayList<>();
    private final List<String> told = new ArrayList<>();
    private CompletionListener vendorsListener;
    private int priority = 4;

    private final CompletionListener application = new CompletionListener() {
        @Override
        public void onCompletion(Message message) {
            told.add("completed after " + lines().size());
        }

        @Override
        public void onException(Message message, Exception exception) {
            told.add("failed after " + lines().size());
        }
    };

    private final InvocationHandler vendor = (self, method, args) -> switch (method.getName()) {
        case "getDeliveryMode" -> DeliveryMode.PERSISTENT;
        case "getPriority" -> priority;
        case "getTimeToLive" -> 0L;
        case "getAsync" -> vendorsListener;
        case "setAsync" -> {
            vendorsListener = (CompletionListener) args[0];
            yield self;
        }
        case "send" -> {
            pending.add(args[args.length - 1] instanceof CompletionListener given ? given : vendorsListener);
            yield self;
        }
        case "receiveBody" -> "body";
        default -> throw new AssertionError(method);
    };

    private <T> T standIn(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, vendor));
    }

    private List<String> lines() {
        return file.toString(UTF_8).lines().toList();
    }

    private void assertRecordedOnCompletion(int priority) {
        assertEquals(List.of(), lines());
        pending.get(0).onCompletion(message);
        pending.get(1).onException(message, new JMSException("refused"));
        assertEquals(List.of("completed after 1", "failed after 1"), told);
        assertTrue(lines().get(0).contains("\"priority\":" + priority), lines().get(0));
    }

    @Test
    void aClassicSendIsRecordedWhenItCompletes() throws JMSException {
        var producer = (MessageProducer) new ProducerWrapper(standIn(MessageProducer.class), recording).proxy();
        producer.send(message, DeliveryMode.PERSISTENT, 2, 0, application);
        producer.send(message, application);
        assertRecordedOnCompletion(2);
    }

    @Test
    void aSimplifiedSendKeepsTheArgumentsOfItsCall() {
        var producer = (JMSProducer) new SimplifiedProducerWrapper(standIn(JMSProducer.class), null, recording).proxy();
        producer.setAsync(application).send(null, message);
        priority = 9;
        producer.send(null, message);
        assertSame(application, producer.getAsync());
        assertRecordedOnCompletion(4);
    }

    @Test
    void receiveBodyWorksButIsReportedAsAGap() {
        var consumer = (JMSConsumer) new ConsumerWrapper(standIn(JMSConsumer.class), recording).proxy();
        assertEquals("body", consumer.receiveBody(String.class));
        assertTrue(lines().get(0).startsWith("{\"event\":\"lost\""), lines().get(0));
        assertThrows(IOException.class, recording::close);
    }
}
