package sjms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import java.util.Base64;
import java.util.Objects;

/** Reads the values of a message file, as JMS takes them. */
public final class MessageValues {
    private MessageValues() {}

    /** The text of a message file, which may be null. */
    public static String text(JsonObject message) {
        return inBody(message, "text");
    }

    /** The bytes of a message file. */
    public static byte[] bytes(JsonObject message) {
        var base64 = inBody(message, "base64");
        return base64 != null ? Base64.getDecoder().decode(base64) : Objects.toString(text(message), "").getBytes(UTF_8);
    }

    private static String inBody(JsonObject message, String key) {
        return message.get("body") instanceof JsonObject body && body.get(key) instanceof JsonPrimitive value
                ? value.getAsString()
                : null;
    }

    /** The value of a property in a message file. */
    public static Object property(JsonElement json) throws JMSException {
        if (json.isJsonNull()) {
            return null;
        }
        if (json.isJsonPrimitive()) {
            return json.getAsJsonPrimitive().isBoolean() ? (Object) json.getAsBoolean() : json.getAsString();
        }
        var typed = json.getAsJsonObject().entrySet().iterator().next();
        var number = typed.getValue().getAsString();
        return switch (typed.getKey()) {
            case "byte" -> Byte.valueOf(number);
            case "short" -> Short.valueOf(number);
            case "int" -> Integer.valueOf(number);
            case "long" -> Long.valueOf(number);
            case "float" -> Float.valueOf(javaSpelling(number));
            case "double" -> Double.valueOf(javaSpelling(number));
            default -> throw new MessageFormatException("unknown property type " + typed.getKey());
        };
    }

    private static String javaSpelling(String number) {
        return number.replaceFirst("(?i)inf(inity)?$", "Infinity");
    }

    /** The constant for a delivery mode in a message file. */
    public static int deliveryMode(String text) {
        return text.equals("PERSISTENT") || text.equals("2") ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
    }
}
