package sjms.provider;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static sjms.provider.ScriptedHarness.json;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.OperationNotSupportedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NullProviderTest {
    private static final String A = "{type: 'message', headers: {JMSCorrelationID: 'a'}}";
    private static final String B = "{type: 'message', headers: {JMSCorrelationID: 'b'}}";

    private final ScriptedHarness harness = new ScriptedHarness();
    private NullProvider provider;
    private Connection connection;
    private Session session;
    private Queue queue;

    private void open(NullProvider opened) throws JMSException {
        provider = opened;
        connection = new NullConnectionFactory().createConnection();
        connection.start();
        session = connection.createSession();
        queue = session.createQueue("q");
    }

    @AfterEach
    void close() {
        provider.close();
        harness.end();
    }

    /** Runs a task until it blocks or ends. */
    private static <T> FutureTask<T> untilBlocked(Callable<T> work) {
        var task = new FutureTask<>(work);
        var thread = new Thread(task);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.yield();
        }
        return task;
    }

    private FutureTask<Boolean> idle() {
        return untilBlocked(() -> {
            provider.awaitIdle(Duration.ofMinutes(1));
            return true;
        });
    }

    private void awaitEndOfStream() throws JMSException {
        provider.await(provider.inbox("queue://q")::ended, NullProvider.FOR_EVER);
    }

    @Test
    void aSendCarriesItsOptionsAndGetsItsHeaders() throws JMSException {
        open(NullProvider.forClient(harness));
        var message = session.createTextMessage("hello");
        message.setJMSReplyTo(session.createTemporaryQueue());
        session.createProducer(queue).send(message, DeliveryMode.NON_PERSISTENT, 7, 50);
        assertEquals(json("""
                {to: 'queue://q', options: {deliveryMode: 'NON_PERSISTENT', priority: 7, timeToLive: 50},
                 message: {type: 'text', headers: {JMSReplyTo: 'temp-queue://t:1'}, properties: {},
                           body: {text: 'hello'}}}"""), harness.asked.get("send"));
        assertEquals("ID:sent", message.getJMSMessageID());
        assertEquals(99, message.getJMSExpiration());
    }

    @Test
    void aSelectorLeavesOtherMessagesForOtherConsumers() throws JMSException {
        open(NullProvider.forClient(harness));
        var picky = session.createConsumer(queue, "JMSCorrelationID = 'b'");
        assertEquals(json("{from: 'queue://q'}"), harness.asked.get("subscribe"));
        harness.feed(A);
        harness.feed(B);
        harness.end();
        assertEquals("b", picky.receive().getJMSCorrelationID());
        assertNull(picky.receive());
        var other = session.createConsumer(queue);
        assertEquals("a", other.receive().getJMSCorrelationID());
        assertNull(other.receive());
    }

    @Test
    void eachSubscriberOfATopicGetsItsOwnCopy() throws JMSException {
        open(NullProvider.forClient(harness));
        var first = session.createConsumer(session.createTopic("t"));
        var second = session.createConsumer(session.createTopic("t"));
        harness.feed(A);
        harness.end();
        var copy = first.receive();
        assertNull(first.receive());
        var other = second.receive();
        assertEquals("a", other.getJMSCorrelationID());
        assertNotSame(copy, other);
    }

    @Test
    void aStoppedConnectionDeliversNothing() throws JMSException {
        open(NullProvider.forClient(harness));
        connection.stop();
        var consumer = session.createConsumer(queue);
        harness.feed(A);
        harness.end();
        awaitEndOfStream();
        assertNull(consumer.receiveNoWait());
        connection.start();
        assertEquals("a", consumer.receiveNoWait().getJMSCorrelationID());
    }

    @Test
    void aPollerIsBusyUntilItComesBackAndClosingWakesIt() throws Exception {
        open(NullProvider.forService(harness));
        var idle = idle();
        assertFalse(idle.isDone(), "there is no consumer yet");
        var consumer = session.createConsumer(queue);
        harness.feed(A);
        harness.end();
        awaitEndOfStream();
        assertFalse(idle().isDone(), "a message is waiting");
        consumer.receive();
        assertFalse(idle().isDone(), "the poller has not come back");
        var poll = untilBlocked(consumer::receive);
        assertTrue(idle.get());
        assertFalse(poll.isDone());
        provider.close();
        assertNull(poll.get());
    }

    @Test
    void aListenerIsBusyUntilItReturnsEvenByThrowing() throws Exception {
        open(NullProvider.forService(harness));
        var entered = new CompletableFuture<Void>();
        var release = new CompletableFuture<Void>();
        session.createConsumer(queue).setMessageListener(message -> {
            entered.complete(null);
            release.join();
            throw new IllegalArgumentException("expected by the test");
        });
        harness.feed(A);
        harness.end();
        entered.get();
        awaitEndOfStream();
        var idle = idle();
        assertFalse(idle.isDone());
        release.complete(null);
        assertTrue(idle.get());
    }

    @Test
    void aServiceThatNeverListensFails() throws JMSException {
        open(NullProvider.forService(harness));
        assertThrows(JMSException.class, () -> provider.awaitIdle(Duration.ZERO));
    }

    @Test
    void aBrokenStreamIsNotTakenForAnEndedOne() throws JMSException {
        open(NullProvider.forService(harness));
        var consumer = session.createConsumer(queue);
        harness.feed("'the broker is gone'");
        assertTrue(assertThrows(JMSException.class, consumer::receive).getMessage().contains("the broker is gone"));
        assertThrows(JMSException.class, () -> provider.awaitIdle(Duration.ZERO));
    }

    @Test
    void jndiAsksTheHarnessAndReportsItsEnvironment() throws Exception {
        open(NullProvider.forClient(harness));
        var jndi = new InitialContext(new Hashtable<>(
                Map.of(Context.INITIAL_CONTEXT_FACTORY, NullContextFactory.class.getName(), "tenant", "north")));
        assertEquals("orders.in", ((Queue) jndi.lookup("orders")).getQueueName());
        assertEquals("north", harness.asked.get("resolve").getAsJsonObject("environment").get("tenant").getAsString());
        assertInstanceOf(ConnectionFactory.class, jndi.lookup("jms/ConnectionFactory"));
        assertThrows(NameNotFoundException.class, () -> jndi.lookup("other"));
        assertThrows(OperationNotSupportedException.class, () -> jndi.bind("other", queue));
    }

    @Test
    void whatIsUnsupportedSaysSo() throws JMSException {
        open(NullProvider.forClient(harness));
        var refusal = assertThrows(JMSException.class, () -> connection.createSession(true, 0));
        assertEquals("the null provider does not support transactions", refusal.getMessage());
        provider.close();
        assertThrows(JMSException.class, new NullConnectionFactory()::createConnection);
    }
}
