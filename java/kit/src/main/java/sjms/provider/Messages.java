package sjms.provider;

import com.google.gson.JsonObject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.apache.activemq.command.ActiveMQMapMessage;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ActiveMQObjectMessage;
import org.apache.activemq.command.ActiveMQStreamMessage;
import org.apache.activemq.command.ActiveMQTextMessage;
import org.apache.activemq.command.MessageId;
import org.apache.activemq.filter.NonCachedMessageEvaluationContext;
import org.apache.activemq.selector.SelectorParser;
import sjms.MessageValues;

/** Makes JMS messages of the harness's JSON, with ActiveMQ's classes, changing nothing on the way. */
final class Messages {
    private Messages() {}

    /** A message as a consumer gets it: read-only. Map, stream and object messages are empty. */
    static Message read(JsonObject json) throws JMSException {
        var message = withBody(json);
        setHeaders(message, object(json, "headers"));
        for (var property : object(json, "properties").entrySet()) {
            setProperty(message, property.getKey(), MessageValues.property(property.getValue()));
        }
        message.setReadOnlyBody(true);
        message.setReadOnlyProperties(true);
        return message;
    }

    static void setHeaders(Message message, JsonObject headers) throws JMSException {
        for (var header : headers.entrySet()) {
            var value = header.getValue();
            if (value.isJsonNull()) {
                continue;
            }
            switch (header.getKey()) {
                case "JMSDestination" -> message.setJMSDestination(Destinations.read(value.getAsString()));
                case "JMSReplyTo" -> message.setJMSReplyTo(Destinations.read(value.getAsString()));
                case "JMSMessageID" -> setId(message, value.getAsString());
                case "JMSCorrelationID" -> message.setJMSCorrelationID(value.getAsString());
                case "JMSDeliveryMode" -> message.setJMSDeliveryMode(MessageValues.deliveryMode(value.getAsString()));
                case "JMSPriority" -> message.setJMSPriority(value.getAsInt());
                case "JMSTimestamp" -> message.setJMSTimestamp(value.getAsLong());
                case "JMSExpiration" -> message.setJMSExpiration(value.getAsLong());
                case "JMSDeliveryTime" -> message.setJMSDeliveryTime(value.getAsLong());
                case "JMSType" -> message.setJMSType(value.getAsString());
                case "JMSRedelivered" -> message.setJMSRedelivered(value.getAsBoolean());
                default -> throw new MessageFormatException("unknown header " + header.getKey());
            }
        }
    }

    /** A test for messages that {@link #read} made. */
    static Predicate<Message> selector(String text) throws JMSException {
        var expression = SelectorParser.parse(text);
        return message -> {
            var context = new NonCachedMessageEvaluationContext();
            context.setMessageReference((ActiveMQMessage) message);
            try {
                return expression.matches(context);
            } catch (JMSException unknown) {
                return false;
            }
        };
    }

    private static ActiveMQMessage withBody(JsonObject json) throws JMSException {
        var type = json.get("type").getAsString();
        return switch (type) {
            case "text" -> {
                var message = new ActiveMQTextMessage();
                message.setText(MessageValues.text(json));
                yield message;
            }
            case "bytes" -> {
                var message = new ActiveMQBytesMessage();
                message.writeBytes(MessageValues.bytes(json));
                message.reset();
                yield message;
            }
            case "map" -> new ActiveMQMapMessage();
            case "stream" -> new ActiveMQStreamMessage();
            case "object" -> new ActiveMQObjectMessage();
            case "message" -> new ActiveMQMessage();
            default -> throw new MessageFormatException("unknown message type " + type);
        };
    }

    private static void setId(Message message, String id) throws JMSException {
        if (message instanceof ActiveMQMessage ours) {
            // Its own setter takes an ID apart, and may put it together differently.
            ours.setMessageId(new MessageId() {
                @Override
                public String toString() {
                    return id;
                }
            });
        } else {
            message.setJMSMessageID(id);
        }
    }

    private static void setProperty(ActiveMQMessage message, String name, Object value) throws JMSException {
        // ActiveMQ reads JMSX properties from fields, but lists only what is in its map, so they go to both.
        if (name.startsWith("JMSX")) {
            message.setObjectProperty(name, value);
        }
        try {
            message.setProperty(name, value);
        } catch (IOException e) {
            throw new JMSException("cannot set " + name, null, e);
        }
    }

    private static JsonObject object(JsonObject json, String key) {
        return json.get(key) instanceof JsonObject object ? object : new JsonObject();
    }
}
