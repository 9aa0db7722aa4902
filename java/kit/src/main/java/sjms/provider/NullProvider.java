package sjms.provider;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * The provider for the case in flight. Its monitor guards the state of all its connections, sessions, consumers and
 * inboxes, so that "every consumer is idle" is one atomic question.
 */
public final class NullProvider implements AutoCloseable {
    static final long FOR_EVER = Long.MAX_VALUE;

    // JNDI makes its factories by reflection, so they can only find the case here.
    private static volatile NullProvider current;

    final Harness harness;
    private final boolean client;
    private final Map<String, Inbox> inboxes = new HashMap<>();
    private boolean closed;
    private Throwable crash;

    private NullProvider(Harness harness, boolean client) {
        this.harness = harness;
        this.client = client;
    }

    /** Starts a client's case: a {@code receive} that no message can satisfy gives null at once. */
    public static NullProvider forClient(Harness harness) {
        return current = new NullProvider(harness, true);
    }

    /** Starts a service's case: pollers block as usual until {@link #close}. */
    public static NullProvider forService(Harness harness) {
        return current = new NullProvider(harness, false);
    }

    static NullProvider current() throws JMSException {
        var provider = current;
        if (provider == null) {
            throw new IllegalStateException("the null provider works only while an adapter runs a case");
        }
        return provider;
    }

    static JMSException unsupported(String what) {
        return new JMSException("the null provider does not support " + what);
    }

    /**
     * Waits until no more messages will come and the service has finished with those that came.
     *
     * @param patience how long the service may take to create a consumer, which it may do on another thread
     */
    public synchronized void awaitIdle(Duration patience) throws JMSException {
        if (!await(() -> !inboxes.isEmpty(), patience.toMillis())) {
            throw new JMSException("the service created no consumer in " + patience.toMillis() + " ms");
        }
        await(() -> inboxes.values().stream().allMatch(Inbox::idle)
                && inboxes.values().stream().anyMatch(Inbox::attended), FOR_EVER);
        for (var inbox : inboxes.values()) {
            inbox.checkSound();
        }
        if (crash != null) {
            throw new AssertionError("a listener threw " + crash, crash);
        }
    }

    synchronized void crashed(Throwable bug) {
        crash = bug;
    }

    /** Ends the case. Pollers get null, not an exception, which would make a stack try to reconnect. */
    @Override
    public synchronized void close() {
        closed = true;
        if (current == this) {
            current = null;
        }
        notifyAll();
    }

    /** The buffer of a destination, which the harness is filling by the time that this returns. */
    synchronized Inbox inbox(String destination) throws JMSException {
        var inbox = inboxes.get(destination);
        if (inbox == null) {
            inbox = Inbox.subscribe(this, destination);
            inboxes.put(destination, inbox);
        }
        return inbox;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    boolean isClient() {
        return client;
    }

    /** Changes guarded state, and wakes whoever waits on it. */
    synchronized void change(Runnable change) {
        change.run();
        notifyAll();
    }

    /** Waits for a condition on guarded state, and says whether it came to hold. */
    synchronized boolean await(BooleanSupplier condition, long millis) throws JMSException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long left = millis - (System.nanoTime() - start) / 1_000_000;
            if (left <= 0) {
                return false;
            }
            try {
                wait(left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new JMSException("interrupted", null, e);
            }
        }
        return true;
    }
}
