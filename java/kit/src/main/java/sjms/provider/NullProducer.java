package sjms.provider;

import static sjms.provider.NullProvider.unsupported;

import com.google.gson.JsonObject;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.util.Set;
import sjms.MessageJson;

/** Sends through the harness, which checks the arguments and sets the headers, as a provider does. */
final class NullProducer implements MessageProducer {
    private static final Set<String> SENDERS_HEADERS = Set.of("JMSReplyTo", "JMSCorrelationID", "JMSType");

    private final Harness harness;
    private final NullSession session;
    private final Destination destination;
    private int deliveryMode = Message.DEFAULT_DELIVERY_MODE;
    private int priority = Message.DEFAULT_PRIORITY;
    private long timeToLive = Message.DEFAULT_TIME_TO_LIVE;
    private boolean disableMessageId;
    private boolean disableTimestamp;
    private volatile boolean closed;

    NullProducer(Harness harness, NullSession session, Destination destination) {
        this.harness = harness;
        this.session = session;
        this.destination = destination;
    }

    @Override
    public void send(Message message) throws JMSException {
        send(message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        if (destination == null) {
            throw new UnsupportedOperationException("the producer has no destination");
        }
        transmit(destination, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Destination to, Message message) throws JMSException {
        send(to, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Destination to, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        if (destination != null) {
            throw new UnsupportedOperationException("the producer already has a destination");
        }
        transmit(to, message, deliveryMode, priority, timeToLive);
    }

    private void transmit(Destination to, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        session.checkOpen();
        if (closed) {
            throw new IllegalStateException("the producer is closed");
        }
        if (deliveryMode != DeliveryMode.PERSISTENT && deliveryMode != DeliveryMode.NON_PERSISTENT) {
            throw new JMSException("not a delivery mode: " + deliveryMode);
        }
        var json = MessageJson.write(message);
        json.getAsJsonObject("headers").keySet().retainAll(SENDERS_HEADERS);
        // ActiveMQ lists this on every message, but a provider sets it on receipt; it is never the sender's.
        json.getAsJsonObject("properties").remove("JMSXDeliveryCount");
        var arguments = new JsonObject();
        arguments.addProperty("to", Destinations.write(to));
        arguments.add("message", json);
        arguments.add("options", MessageJson.sendArguments(deliveryMode, priority, timeToLive));
        Messages.setHeaders(message, harness.ask("send", arguments).getAsJsonObject());
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        throw unsupported("asynchronous sends");
    }

    @Override
    public void send(Message message, int mode, int priority, long ttl, CompletionListener listener)
            throws JMSException {
        throw unsupported("asynchronous sends");
    }

    @Override
    public void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        throw unsupported("asynchronous sends");
    }

    @Override
    public void send(Destination to, Message message, int mode, int priority, long ttl, CompletionListener listener)
            throws JMSException {
        throw unsupported("asynchronous sends");
    }

    @Override
    public void setDeliveryMode(int deliveryMode) {
        this.deliveryMode = deliveryMode;
    }

    @Override
    public int getDeliveryMode() {
        return deliveryMode;
    }

    @Override
    public void setPriority(int priority) {
        this.priority = priority;
    }

    @Override
    public int getPriority() {
        return priority;
    }

    @Override
    public void setTimeToLive(long timeToLive) {
        this.timeToLive = timeToLive;
    }

    @Override
    public long getTimeToLive() {
        return timeToLive;
    }

    // JMS lets a provider ignore these two hints.
    @Override
    public void setDisableMessageID(boolean disableMessageId) {
        this.disableMessageId = disableMessageId;
    }

    @Override
    public boolean getDisableMessageID() {
        return disableMessageId;
    }

    @Override
    public void setDisableMessageTimestamp(boolean disableTimestamp) {
        this.disableTimestamp = disableTimestamp;
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return disableTimestamp;
    }

    @Override
    public void setDeliveryDelay(long delay) throws JMSException {
        if (delay != 0) {
            throw unsupported("a delivery delay");
        }
    }

    @Override
    public long getDeliveryDelay() {
        return 0;
    }

    @Override
    public Destination getDestination() {
        return destination;
    }

    @Override
    public void close() {
        closed = true;
    }
}
