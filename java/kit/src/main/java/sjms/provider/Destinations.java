package sjms.provider;

import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTempQueue;
import org.apache.activemq.command.ActiveMQTempTopic;
import org.apache.activemq.command.ActiveMQTopic;

/**
 * Destinations to and from their {@code kind://name} form. ActiveMQ's messages hold only its own destination classes,
 * which trim names and give meaning to {@code ?} and {@code ,}, so these subclasses keep a name as it is.
 */
@SuppressWarnings("serial")
final class Destinations {
    private Destinations() {}

    static ActiveMQDestination read(String text) throws JMSException {
        var parts = text.split("://", 2);
        if (parts.length < 2 || parts[1].isEmpty()) {
            throw new InvalidDestinationException("a destination needs a name: " + text);
        }
        var destination = switch (parts[0]) {
            case "queue" -> new NullQueue();
            case "topic" -> new NullTopic();
            case "temp-queue" -> new NullTemporaryQueue();
            case "temp-topic" -> new NullTemporaryTopic();
            default -> throw new InvalidDestinationException("unknown kind of destination: " + text);
        };
        destination.setPhysicalName(parts[1]);
        return destination;
    }

    static String write(Destination destination) throws JMSException {
        if (destination instanceof ActiveMQDestination ours) {
            return ours.getQualifiedName();
        }
        throw new InvalidDestinationException("not a destination of the null provider: " + destination);
    }

    private static final class NullQueue extends ActiveMQQueue {
        @Override
        public void setPhysicalName(String name) {
            physicalName = name;
        }
    }

    private static final class NullTopic extends ActiveMQTopic {
        @Override
        public void setPhysicalName(String name) {
            physicalName = name;
        }
    }

    private static final class NullTemporaryQueue extends ActiveMQTempQueue {
        @Override
        public void setPhysicalName(String name) {
            physicalName = name;
        }
    }

    private static final class NullTemporaryTopic extends ActiveMQTempTopic {
        @Override
        public void setPhysicalName(String name) {
            physicalName = name;
        }
    }
}
