package sjms.provider;

import static sjms.provider.NullProvider.unsupported;

import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.apache.activemq.command.ActiveMQMapMessage;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ActiveMQObjectMessage;
import org.apache.activemq.command.ActiveMQStreamMessage;
import org.apache.activemq.command.ActiveMQTextMessage;

/** A session without transactions. Nothing is ever redelivered, so acknowledging has no effect. */
final class NullSession implements Session {
    private final NullProvider provider;
    private final NullConnection connection;
    private final int acknowledgeMode;
    private final List<NullConsumer> consumers = new CopyOnWriteArrayList<>();
    private final Object delivery = new Object();
    private volatile boolean closed;

    NullSession(NullProvider provider, NullConnection connection, int acknowledgeMode) {
        this.provider = provider;
        this.connection = connection;
        this.acknowledgeMode = acknowledgeMode;
    }

    boolean started() {
        return connection.started();
    }

    /** JMS runs the listeners of one session one at a time. */
    void deliver(MessageListener listener, Message message) {
        synchronized (delivery) {
            listener.onMessage(message);
        }
    }

    boolean inListener() {
        return Thread.holdsLock(delivery);
    }

    void checkOpen() throws JMSException {
        if (closed) {
            throw new IllegalStateException("the session is closed");
        }
    }

    @Override
    public void close() throws JMSException {
        // Consumers first: a listener that is still running may use the session.
        for (var consumer : consumers) {
            consumer.close();
        }
        closed = true;
    }

    @Override
    public MessageProducer createProducer(Destination to) throws JMSException {
        checkOpen();
        return new NullProducer(provider.harness, this, to);
    }

    @Override
    public MessageConsumer createConsumer(Destination from) throws JMSException {
        return createConsumer(from, null);
    }

    @Override
    public MessageConsumer createConsumer(Destination from, String selector) throws JMSException {
        checkOpen();
        var consumer = new NullConsumer(provider, this, from, selector);
        consumers.add(consumer);
        return consumer;
    }

    @Override
    public MessageConsumer createConsumer(Destination from, String selector, boolean noLocal) throws JMSException {
        if (noLocal && from instanceof Topic) {
            throw unsupported("noLocal");
        }
        return createConsumer(from, selector);
    }

    @Override
    public Queue createQueue(String name) throws JMSException {
        return (Queue) Destinations.read("queue://" + Objects.toString(name, ""));
    }

    @Override
    public Topic createTopic(String name) throws JMSException {
        return (Topic) Destinations.read("topic://" + Objects.toString(name, ""));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        return (TemporaryQueue) createTemporary("temp-queue");
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        return (TemporaryTopic) createTemporary("temp-topic");
    }

    private Destination createTemporary(String kind) throws JMSException {
        checkOpen();
        return Destinations.read(provider.harness.ask("create", "kind", kind).getAsString());
    }

    @Override
    public Message createMessage() {
        return new ActiveMQMessage();
    }

    @Override
    public BytesMessage createBytesMessage() {
        return new ActiveMQBytesMessage();
    }

    @Override
    public MapMessage createMapMessage() {
        return new ActiveMQMapMessage();
    }

    @Override
    public StreamMessage createStreamMessage() {
        return new ActiveMQStreamMessage();
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return new ActiveMQObjectMessage();
    }

    @Override
    public TextMessage createTextMessage() {
        return new ActiveMQTextMessage();
    }

    @Override
    public ObjectMessage createObjectMessage(Serializable object) throws JMSException {
        var message = createObjectMessage();
        message.setObject(object);
        return message;
    }

    @Override
    public TextMessage createTextMessage(String text) throws JMSException {
        var message = createTextMessage();
        message.setText(text);
        return message;
    }

    @Override
    public int getAcknowledgeMode() {
        return acknowledgeMode;
    }

    @Override
    public boolean getTransacted() {
        return false;
    }

    @Override
    public void commit() throws JMSException {
        throw new IllegalStateException("the session is not transacted");
    }

    @Override
    public void rollback() throws JMSException {
        throw new IllegalStateException("the session is not transacted");
    }

    @Override
    public void recover() throws JMSException {
        throw unsupported("redelivery");
    }

    @Override
    public MessageListener getMessageListener() {
        return null;
    }

    @Override
    public void setMessageListener(MessageListener listener) throws JMSException {
        throw unsupported("session listeners");
    }

    @Override
    public void run() {
        throw new UnsupportedOperationException("the null provider does not support session listeners");
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        throw unsupported("browsers");
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, String selector) throws JMSException {
        throw unsupported("browsers");
    }

    @Override
    public MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        throw unsupported("shared subscriptions");
    }

    @Override
    public MessageConsumer createSharedConsumer(Topic topic, String name, String selector) throws JMSException {
        throw unsupported("shared subscriptions");
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public MessageConsumer createDurableConsumer(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public MessageConsumer createSharedDurableConsumer(Topic topic, String name, String selector)
            throws JMSException {
        throw unsupported("durable subscriptions");
    }

    @Override
    public void unsubscribe(String name) throws JMSException {
        throw unsupported("durable subscriptions");
    }
}
