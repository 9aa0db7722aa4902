package sjms.bridge;

import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.naming.NamingException;
import sjms.MessageJson;

/** The vendor's objects for the destinations that the harness knows as {@code queue://NAME} and the like. */
final class Destinations {
    private static final int MOST = 10_000;

    private final Jndi jndi;

    // A temporary destination cannot be made from its name, and one from JNDI may have settings of its own.
    private final Map<String, Destination> known = Collections.synchronizedMap(new Recent());

    @SuppressWarnings("serial")
    private static final class Recent extends LinkedHashMap<String, Destination> {
        Recent() {
            super(16, 0.75f, true);
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Destination> eldest) {
            return size() > MOST;
        }
    }

    Destinations(Jndi jndi) {
        this.jndi = jndi;
    }

    String resolve(String name) throws JMSException, NamingException {
        if (jndi.lookup(name) instanceof Destination destination) {
            return remember(destination);
        }
        throw new InvalidDestinationException("the JNDI name \"" + name + "\" is no queue or topic");
    }

    String remember(Destination destination) throws JMSException {
        var text = MessageJson.destination(destination);
        known.putIfAbsent(text, destination);
        return text;
    }

    Destination find(Session session, String text) throws JMSException {
        var found = known.get(text);
        var parts = text.split("://", 2);
        return found != null ? found : switch (parts[0]) {
            case "queue" -> session.createQueue(parts[1]);
            case "topic" -> session.createTopic(parts[1]);
            default -> throw new InvalidDestinationException(text + " was neither created nor seen in a message");
        };
    }
}
