package sjms.bridge;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.Objects;
import sjms.MessageJson;
import sjms.MessageValues;

/** The vendor's messages, to and from the harness's JSON. */
record Messages(Destinations destinations, boolean isJms11) {
    /** The vendor's message class refused a value, so nothing was sent. */
    static final class Unwritable extends JMSException {
        private static final long serialVersionUID = 1;

        Unwritable(Exception cause) {
            super(cause.toString());
        }
    }

    JsonObject read(Message message, Destination from) throws JMSException {
        if (message.getJMSReplyTo() != null) {
            destinations.remember(message.getJMSReplyTo());
        }
        var json = MessageJson.write(message);
        var headers = headers(message);
        // JMS asks only for an equivalent destination. Artemis gives a temporary queue back as a plain one.
        if (Objects.equals(message.getJMSDestination(), from)) {
            headers.addProperty("JMSDestination", MessageJson.destination(from));
        }
        json.add("headers", headers);
        return json;
    }

    JsonObject headers(Message message) throws JMSException {
        var headers = MessageJson.headers(message);
        if (isJms11) {
            headers.remove("JMSDeliveryTime");
        }
        return headers;
    }

    Message write(Session session, JsonObject json) throws JMSException {
        var message = withBody(session, json);
        var headers = json.getAsJsonObject("headers");
        if (headers.get("JMSReplyTo") instanceof JsonPrimitive to) {
            message.setJMSReplyTo(destinations.find(session, to.getAsString()));
        }
        try {
            if (headers.get("JMSCorrelationID") instanceof JsonPrimitive id) {
                message.setJMSCorrelationID(id.getAsString());
            }
            if (headers.get("JMSType") instanceof JsonPrimitive type) {
                message.setJMSType(type.getAsString());
            }
            for (var property : json.getAsJsonObject("properties").entrySet()) {
                message.setObjectProperty(property.getKey(), MessageValues.property(property.getValue()));
            }
        } catch (JMSException | RuntimeException e) {
            throw new Unwritable(e);
        }
        return message;
    }

    private static Message withBody(Session session, JsonObject json) throws JMSException {
        return switch (json.get("type").getAsString()) {
            case "text" -> session.createTextMessage(MessageValues.text(json));
            case "bytes" -> {
                var message = session.createBytesMessage();
                message.writeBytes(MessageValues.bytes(json));
                yield message;
            }
            case "map" -> session.createMapMessage();
            case "stream" -> session.createStreamMessage();
            case "object" -> session.createObjectMessage();
            default -> session.createMessage();
        };
    }
}
