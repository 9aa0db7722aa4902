package sjms.provider;

import static sjms.provider.NullProvider.unsupported;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A connection, which belongs to the case that was in flight when it was made. */
final class NullConnection implements Connection {
    private final NullProvider provider;
    private final List<NullSession> sessions = new CopyOnWriteArrayList<>();
    private volatile String clientId;
    private volatile ExceptionListener exceptionListener;
    private volatile boolean closed;
    private boolean started;

    NullConnection(NullProvider provider) {
        this.provider = provider;
    }

    boolean started() {
        return started;
    }

    @Override
    public Session createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public Session createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return createSession(transacted ? Session.SESSION_TRANSACTED : acknowledgeMode);
    }

    @Override
    public Session createSession(int mode) throws JMSException {
        if (closed) {
            throw new IllegalStateException("the connection is closed");
        }
        if (mode == Session.SESSION_TRANSACTED) {
            throw unsupported("transactions");
        }
        var session = new NullSession(provider, this, mode);
        sessions.add(session);
        return session;
    }

    @Override
    public void start() {
        provider.change(() -> started = true);
    }

    @Override
    public void stop() {
        provider.change(() -> started = false);
    }

    @Override
    public void close() throws JMSException {
        for (var session : sessions) {
            session.close();
        }
        closed = true;
    }

    @Override
    public void setClientID(String clientId) {
        this.clientId = clientId;
    }

    @Override
    public String getClientID() {
        return clientId;
    }

    @Override
    public void setExceptionListener(ExceptionListener exceptionListener) {
        this.exceptionListener = exceptionListener;
    }

    @Override
    public ExceptionListener getExceptionListener() {
        return exceptionListener;
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        throw unsupported("connection metadata");
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination from, String selector, ServerSessionPool pool, int max) throws JMSException {
        throw unsupported("connection consumers");
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int max) throws JMSException {
        throw unsupported("connection consumers");
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int max) throws JMSException {
        throw unsupported("connection consumers");
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int max) throws JMSException {
        throw unsupported("connection consumers");
    }
}
