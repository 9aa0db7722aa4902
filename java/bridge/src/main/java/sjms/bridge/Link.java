package sjms.bridge;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import sjms.MessageValues;

/** One session of the harness, as a JMS connection. Only JMS 1.1 is used, so that older vendors work too. */
final class Link {
    private static final int MOST_SENDS = 16;

    private record Outbox(Session session, MessageProducer producer) {}

    private final Connection connection;
    private final Destinations destinations;
    private final Messages messages;
    private final Map<String, Inbox> inboxes = new ConcurrentHashMap<>();
    private final List<String> ownQueues = new CopyOnWriteArrayList<>();
    // A stack, so that sends in turn use one JMS session, within which alone order is promised.
    private final Deque<Outbox> idle = new ConcurrentLinkedDeque<>();
    private final Semaphore sends = new Semaphore(MOST_SENDS, true);
    private volatile JMSException loss;

    Link(ConnectionFactory factory, Jndi jndi, Destinations destinations) throws JMSException {
        this.destinations = destinations;
        messages = new Messages(destinations, jndi.isJms11());
        connection = jndi.user() == null ? factory.createConnection() : factory.createConnection(jndi.user(), jndi.password());
        try {
            connection.setExceptionListener(e -> loss = e);
            connection.start();
            // Some vendors connect only now.
            idle.push(outbox());
        } catch (JMSException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** The exception listener may hear of a loss only after the call that failed by it. */
    boolean isLost() {
        try {
            check();
            connection.createSession(false, Session.AUTO_ACKNOWLEDGE).close();
            return false;
        } catch (JMSException | RuntimeException e) {
            return true;
        }
    }

    void check() throws JMSException {
        if (loss != null) {
            throw loss;
        }
    }

    String create(String kind, boolean lasting) throws JMSException {
        var name = "sjms." + UUID.randomUUID();
        var created = withOutbox(outbox -> destinations.remember(switch (kind) {
            case "queue" -> outbox.session().createQueue(name);
            case "topic" -> outbox.session().createTopic(name);
            case "temp-queue" -> outbox.session().createTemporaryQueue();
            default -> outbox.session().createTemporaryTopic();
        }));
        if (kind.equals("queue") && !lasting) {
            ownQueues.add(created);
        }
        return created;
    }

    /** Gives the headers as the send call left them. */
    JsonElement send(String to, JsonObject json, JsonObject options) throws JMSException {
        return withOutbox(outbox -> {
            var message = messages.write(outbox.session(), json);
            outbox.producer().send(
                    destinations.find(outbox.session(), to),
                    message,
                    MessageValues.deliveryMode(options.get("deliveryMode").getAsString()),
                    options.get("priority").getAsInt(),
                    options.get("timeToLive").getAsLong());
            return messages.headers(message);
        });
    }

    void subscribe(String id, String from, String selector) throws JMSException {
        var session = connection.createSession(false, Session.CLIENT_ACKNOWLEDGE);
        var destination = destinations.find(session, from);
        var consumer = selector.isEmpty() ? session.createConsumer(destination) : session.createConsumer(destination, selector);
        inboxes.put(id, new Inbox(this, session, consumer, destination, messages));
    }

    boolean hasMessages(String queue) throws JMSException {
        var session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        try {
            return session.createBrowser((Queue) destinations.find(session, queue)).getEnumeration().hasMoreElements();
        } finally {
            session.close();
        }
    }

    Inbox inbox(String id) {
        return inboxes.get(id);
    }

    void unsubscribe(String id) throws JMSException {
        var inbox = inboxes.remove(id);
        if (inbox != null) {
            inbox.close();
        }
    }

    /** JMS cannot delete a queue. Emptying it is what lets a broker that made it on demand remove it again. */
    void close() throws JMSException {
        try {
            inboxes.values().forEach(Inbox::stop);
            inboxes.values().forEach(Inbox::finish);
            check();
            for (var queue : ownQueues) {
                var session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
                var leftovers = session.createConsumer(destinations.find(session, queue));
                while (leftovers.receive(10) != null) {
                    // Dropped.
                }
            }
        } finally {
            connection.close();
        }
    }

    private interface Work<T> {
        T with(Outbox outbox) throws JMSException;
    }

    private <T> T withOutbox(Work<T> work) throws JMSException {
        sends.acquireUninterruptibly();
        try {
            var outbox = idle.pollFirst();
            outbox = outbox == null ? outbox() : outbox;
            try {
                return work.with(outbox);
            } finally {
                idle.push(outbox);
            }
        } finally {
            sends.release();
        }
    }

    private Outbox outbox() throws JMSException {
        var session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        return new Outbox(session, session.createProducer(null));
    }
}
