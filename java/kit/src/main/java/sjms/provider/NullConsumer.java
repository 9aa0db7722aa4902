package sjms.provider;

import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Topic;
import java.lang.System.Logger.Level;
import java.util.function.Predicate;

/** A poller or a listener. It is busy from taking a message until it comes back for the next. */
final class NullConsumer implements MessageConsumer {
    private final NullProvider provider;
    private final NullSession session;
    private final String selector;
    private final Predicate<Message> filter;
    private final boolean onTopic;
    private final Inbox inbox;
    private volatile MessageListener listener;
    private Thread dispatcher;
    private boolean busy;
    private boolean closed;

    NullConsumer(NullProvider provider, NullSession session, Destination from, String selector) throws JMSException {
        this.provider = provider;
        this.session = session;
        this.selector = selector == null || selector.isBlank() ? null : selector;
        filter = this.selector == null ? message -> true : Messages.selector(selector);
        onTopic = from instanceof Topic;
        synchronized (provider) {
            inbox = provider.inbox(Destinations.write(from));
            provider.change(() -> inbox.attach(this));
        }
    }

    boolean selects(Message message) {
        return filter.test(message);
    }

    boolean onTopic() {
        return onTopic;
    }

    boolean busy() {
        return busy;
    }

    @Override
    public Message receive() throws JMSException {
        return poll(NullProvider.FOR_EVER);
    }

    @Override
    public Message receive(long timeout) throws JMSException {
        return poll(timeout == 0 ? NullProvider.FOR_EVER : timeout);
    }

    @Override
    public Message receiveNoWait() throws JMSException {
        return poll(0);
    }

    private Message poll(long millis) throws JMSException {
        synchronized (provider) {
            checkOpen();
            if (listener != null) {
                throw new IllegalStateException("the consumer has a listener");
            }
            provider.change(() -> busy = false);
            provider.await(() -> over() || ready() || hopeless(), millis);
            if (over()) {
                return null;
            }
            if (ready()) {
                return take();
            }
            inbox.checkSound();
            return null;
        }
    }

    private boolean over() {
        return closed || provider.isClosed();
    }

    private boolean ready() {
        return session.started() && inbox.holdsOneFor(this);
    }

    private boolean hopeless() {
        return inbox.broken() || provider.isClient() && inbox.ended() && !inbox.holdsOneFor(this);
    }

    private Message take() {
        busy = true;
        return inbox.take(this);
    }

    @Override
    public void setMessageListener(MessageListener listener) throws JMSException {
        synchronized (provider) {
            checkOpen();
            provider.change(() -> this.listener = listener);
            if (dispatcher == null) {
                dispatcher = new Thread(this::dispatch, "sjms listener");
                dispatcher.setDaemon(true);
                dispatcher.start();
            }
        }
    }

    private void dispatch() {
        while (true) {
            MessageListener target;
            Message message;
            synchronized (provider) {
                try {
                    provider.await(() -> over() || listener != null && ready(), NullProvider.FOR_EVER);
                } catch (JMSException interrupted) {
                    return;
                }
                if (over()) {
                    return;
                }
                target = listener;
                message = take();
            }
            try {
                session.deliver(target, message);
            } catch (Error | NullPointerException | ClassCastException | IndexOutOfBoundsException bug) {
                // A crash must not pass for dropping a bad message on purpose.
                provider.crashed(bug);
            } catch (RuntimeException e) {
                // No redelivery: the harness would see the service answer, or fail, a second time.
                System.getLogger(NullConsumer.class.getName()).log(Level.WARNING, "a listener threw", e);
            } finally {
                provider.change(() -> busy = false);
            }
        }
    }

    @Override
    public MessageListener getMessageListener() {
        return listener;
    }

    @Override
    public String getMessageSelector() {
        return selector;
    }

    @Override
    public void close() throws JMSException {
        synchronized (provider) {
            provider.change(() -> closed = true);
            // JMS has close wait for a running listener, unless the session's own listener calls it.
            if (dispatcher != null && !session.inListener()) {
                provider.await(() -> !busy, NullProvider.FOR_EVER);
            }
            provider.change(() -> inbox.detach(this));
        }
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw new IllegalStateException("the consumer is closed");
        }
    }
}
