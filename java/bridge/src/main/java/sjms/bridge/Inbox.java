package sjms.bridge;

import com.google.gson.JsonElement;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One subscription, with the one thread that may use its JMS session. */
final class Inbox implements Executor {
    private static final long POLL_MILLIS = 25;

    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Link link;
    private final Session session;
    private final MessageConsumer consumer;
    private final Destination from;
    private final Messages messages;
    private volatile boolean stopped;
    private Message latest;

    Inbox(Link link, Session session, MessageConsumer consumer, Destination from, Messages messages) {
        this.link = link;
        this.session = session;
        this.consumer = consumer;
        this.from = from;
        this.messages = messages;
    }

    @Override
    public synchronized void execute(Runnable work) {
        if (thread.isShutdown()) {
            work.run();
        } else {
            thread.execute(work);
        }
    }

    /** Ends a waiting {@link #receive}. Any thread may call it. */
    void stop() {
        stopped = true;
    }

    /** Null once it is stopped. */
    JsonElement receive() throws JMSException {
        while (!stopped) {
            link.check();
            latest = consumer.receive(POLL_MILLIS);
            if (latest != null) {
                return messages.read(latest, from);
            }
        }
        return null;
    }

    void acknowledge() throws JMSException {
        latest.acknowledge();
    }

    /** Gives back what was not acknowledged. */
    void close() throws JMSException {
        shutDown();
        session.close();
    }

    /** Waits for the acknowledgements that were asked for. Closing the connection does the rest. */
    void finish() {
        CompletableFuture.runAsync(this::shutDown, this).join();
    }

    private synchronized void shutDown() {
        thread.shutdown();
    }
}
