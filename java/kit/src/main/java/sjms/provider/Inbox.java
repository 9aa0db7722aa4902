package sjms.provider;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;

/**
 * The messages that came for one destination and that no consumer has taken. Selectors apply here, since not every
 * provider behind the harness has them. Callers hold the provider's monitor.
 */
final class Inbox {
    /** A message, and the only consumer that may have it, or null if any may. */
    private record Entry(Message message, NullConsumer owner) {
        boolean suits(NullConsumer consumer) {
            return owner == null ? consumer.selects(message) : owner == consumer;
        }
    }

    private final NullProvider provider;
    private final String destination;
    private final List<Entry> entries = new ArrayList<>();
    private final List<NullConsumer> consumers = new ArrayList<>();
    private boolean ended;
    private Exception failure;

    private Inbox(NullProvider provider, String destination) {
        this.provider = provider;
        this.destination = destination;
    }

    static Inbox subscribe(NullProvider provider, String destination) throws JMSException {
        provider.harness.ask("subscribe", "from", destination);
        var inbox = new Inbox(provider, destination);
        var thread = new Thread(inbox::fill, "sjms inbox " + destination);
        thread.setDaemon(true);
        thread.start();
        return inbox;
    }

    private void fill() {
        try {
            JsonElement next;
            while (!(next = provider.harness.ask("receive", "from", destination)).isJsonNull()) {
                add(next.getAsJsonObject());
            }
        } catch (JMSException | RuntimeException e) {
            provider.change(() -> failure = e);
        } finally {
            provider.change(() -> ended = true);
        }
    }

    private void add(JsonObject json) throws JMSException {
        var message = Messages.read(json);
        synchronized (provider) {
            var subscribers = consumers.stream().filter(each -> each.onTopic() && each.selects(message)).toList();
            for (var subscriber : subscribers) {
                entries.add(new Entry(Messages.read(json), subscriber));
            }
            // Even a topic keeps what nobody wants yet, so that a verdict never hangs on a race to subscribe.
            if (subscribers.isEmpty()) {
                entries.add(new Entry(message, null));
            }
            provider.notifyAll();
        }
    }

    void attach(NullConsumer consumer) {
        consumers.add(consumer);
    }

    void detach(NullConsumer consumer) {
        consumers.remove(consumer);
    }

    boolean holdsOneFor(NullConsumer consumer) {
        return entries.stream().anyMatch(entry -> entry.suits(consumer));
    }

    /** Removes the first message that suits the consumer, or gives null. */
    Message take(NullConsumer consumer) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).suits(consumer)) {
                return entries.remove(i).message();
            }
        }
        return null;
    }

    boolean ended() {
        return ended;
    }

    boolean broken() {
        return failure != null;
    }

    boolean attended() {
        return !consumers.isEmpty();
    }

    boolean idle() {
        return ended && consumers.stream().noneMatch(consumer -> consumer.busy() || holdsOneFor(consumer));
    }

    void checkSound() throws JMSException {
        if (broken()) {
            throw new JMSException("cannot receive from " + destination + ": " + failure.getMessage(), null, failure);
        }
    }
}
