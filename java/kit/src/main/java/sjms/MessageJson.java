package sjms;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.Base64;
import java.util.Enumeration;

/** Writes any vendor's message as a message file. {@link MessageValues} reads one. */
public final class MessageJson {
    /** Past this, a reader that holds numbers as doubles would round. */
    private static final long MAX_EXACT = 1L << 53;

    private MessageJson() {}

    /**
     * The message's type, headers, properties and body. A {@code BytesMessage} keeps its mode and content, and in read
     * mode is left at its start. The content of map, stream and object messages is not touched.
     *
     * @throws JMSRuntimeException if the message cannot be read
     */
    public static JsonObject write(Message message) {
        try {
            var json = new JsonObject();
            json.addProperty("type", type(message));
            json.add("headers", headers(message));
            json.add("properties", properties(message));
            if (message instanceof BytesMessage bytes) {
                json.add("body", object("base64", new JsonPrimitive(Base64.getEncoder().encodeToString(read(bytes)))));
            } else if (message instanceof TextMessage text) {
                String content = text.getText();
                json.add("body", object("text", content == null ? JsonNull.INSTANCE : new JsonPrimitive(content)));
            }
            return json;
        } catch (JMSException e) {
            throw new JMSRuntimeException("cannot read the message: " + e.getMessage(), e.getErrorCode(), e);
        }
    }

    private static String type(Message message) {
        if (message instanceof BytesMessage) return "bytes";
        if (message instanceof TextMessage) return "text";
        if (message instanceof MapMessage) return "map";
        if (message instanceof StreamMessage) return "stream";
        if (message instanceof ObjectMessage) return "object";
        return "message";
    }

    /** Just the headers. */
    public static JsonObject headers(Message message) throws JMSException {
        var json = new JsonObject();
        addIfSet(json, "JMSDestination", destination(message.getJMSDestination()));
        addIfSet(json, "JMSReplyTo", destination(message.getJMSReplyTo()));
        addIfSet(json, "JMSMessageID", message.getJMSMessageID());
        addIfSet(json, "JMSCorrelationID", message.getJMSCorrelationID());
        addIfSet(json, "JMSType", message.getJMSType());
        if (wasSent(message)) {
            json.addProperty("JMSDeliveryMode", deliveryMode(message.getJMSDeliveryMode()));
            json.addProperty("JMSPriority", message.getJMSPriority());
            json.addProperty("JMSTimestamp", message.getJMSTimestamp());
            json.addProperty("JMSExpiration", message.getJMSExpiration());
            json.addProperty("JMSRedelivered", message.getJMSRedelivered());
            try {
                json.addProperty("JMSDeliveryTime", message.getJMSDeliveryTime());
            } catch (UnsupportedOperationException | AbstractMethodError e) {
                // A vendor that predates JMS 2.0 has no such header, so it stays unknown.
            }
        }
        return json;
    }

    /** Until the send call, the headers that it stamps hold a vendor's defaults, which say nothing of the sender. */
    private static boolean wasSent(Message message) throws JMSException {
        return message.getJMSDestination() != null
                && (message.getJMSMessageID() != null || message.getJMSTimestamp() != 0);
    }

    /** The arguments of a send call, as {@code context.send} and the options of {@code send} hold them. */
    public static JsonObject sendArguments(int deliveryMode, int priority, long timeToLive) {
        var json = new JsonObject();
        json.addProperty("deliveryMode", deliveryMode(deliveryMode));
        json.addProperty("priority", priority);
        json.addProperty("timeToLive", timeToLive);
        return json;
    }

    private static String deliveryMode(int mode) {
        return switch (mode) {
            case DeliveryMode.PERSISTENT -> "PERSISTENT";
            case DeliveryMode.NON_PERSISTENT -> "NON_PERSISTENT";
            default -> throw new IllegalArgumentException(mode + " is not a JMS delivery mode");
        };
    }

    /** As in {@code queue://NAME}; null for null. */
    public static String destination(Destination destination) throws JMSException {
        if (destination == null) return null;
        // Some vendors, such as RabbitMQ, have one class for all four kinds.
        if (destination instanceof Queue queue && destination instanceof Topic topic) {
            return (says(destination, "isTemporary", false) ? "temp-" : "")
                    + (says(destination, "isQueue", true) ? "queue://" + queue.getQueueName() : "topic://" + topic.getTopicName());
        }
        if (destination instanceof TemporaryQueue queue) return "temp-queue://" + queue.getQueueName();
        if (destination instanceof TemporaryTopic topic) return "temp-topic://" + topic.getTopicName();
        if (destination instanceof Queue queue) return "queue://" + queue.getQueueName();
        if (destination instanceof Topic topic) return "topic://" + topic.getTopicName();
        throw new MessageFormatException(destination.getClass().getName() + " is neither a queue nor a topic");
    }

    private static boolean says(Destination destination, String question, boolean otherwise) {
        try {
            return Boolean.TRUE.equals(destination.getClass().getMethod(question).invoke(destination));
        } catch (ReflectiveOperationException e) {
            return otherwise;
        }
    }

    private static JsonObject properties(Message message) throws JMSException {
        var json = new JsonObject();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            json.add(name, property(name, message.getObjectProperty(name)));
        }
        return json;
    }

    private static JsonElement property(String name, Object value) throws JMSException {
        if (value == null) return JsonNull.INSTANCE;
        if (value instanceof String text) return new JsonPrimitive(text);
        if (value instanceof Boolean flag) return new JsonPrimitive(flag);
        if (value instanceof Byte n) return number("byte", n, true);
        if (value instanceof Short n) return number("short", n, true);
        if (value instanceof Integer n) return number("int", n, true);
        if (value instanceof Long n) return number("long", n, -MAX_EXACT <= n && n <= MAX_EXACT);
        if (value instanceof Float n) return number("float", n, Float.isFinite(n));
        if (value instanceof Double n) return number("double", n, Double.isFinite(n));
        // Vendors keep other types in properties of their own, which no rule reads.
        if (name.startsWith("JMS") || name.startsWith("_")) {
            return new JsonPrimitive(
                    value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString());
        }
        throw new MessageFormatException(
                "the property " + name + " is a " + value.getClass().getTypeName() + ", which JMS does not allow");
    }

    private static JsonObject number(String type, Number value, boolean fitsJson) {
        return object(type, fitsJson ? new JsonPrimitive(value) : new JsonPrimitive(value.toString()));
    }

    private static byte[] read(BytesMessage message) throws JMSException {
        boolean writable = isWritable(message);
        message.reset();
        byte[] content = new byte[Math.toIntExact(message.getBodyLength())];
        message.readBytes(content);
        if (writable) {
            // JMS has no other way back to write mode.
            message.clearBody();
            message.writeBytes(content);
        } else {
            message.reset();
        }
        return content;
    }

    private static boolean isWritable(BytesMessage message) throws JMSException {
        try {
            message.getBodyLength();
            return false;
        } catch (MessageNotReadableException e) {
            return true;
        }
    }

    private static void addIfSet(JsonObject json, String key, String value) {
        if (value != null) json.addProperty(key, value);
    }

    private static JsonObject object(String key, JsonElement value) {
        var json = new JsonObject();
        json.add(key, value);
        return json;
    }
}
