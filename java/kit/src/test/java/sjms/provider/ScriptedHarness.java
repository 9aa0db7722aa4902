package sjms.provider;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** A harness with one stream of messages, which a test feeds, and one JNDI name, {@code orders}. */
final class ScriptedHarness implements Harness {
    /** The arguments of the latest request of each kind. */
    final Map<String, JsonObject> asked = new ConcurrentHashMap<>();

    private final BlockingQueue<JsonElement> stream = new LinkedBlockingQueue<>();

    /** Gson's lenient reader lets tests use single quotes. */
    static JsonElement json(String text) {
        return JsonParser.parseString(text);
    }

    void feed(String message) {
        stream.add(json(message));
    }

    void end() {
        stream.add(JsonNull.INSTANCE);
    }

    @Override
    public JsonElement ask(String op, JsonObject arguments) throws JMSException {
        asked.put(op, arguments);
        return switch (op) {
            case "subscribe" -> JsonNull.INSTANCE;
            case "create" -> new JsonPrimitive(arguments.get("kind").getAsString() + "://t:1");
            case "send" -> json("{JMSMessageID: 'ID:sent', JMSPriority: 7, JMSExpiration: '99'}");
            case "receive" -> next();
            case "resolve" -> {
                if (!arguments.get("name").getAsString().equals("orders")) {
                    throw new InvalidDestinationException("unbound");
                }
                yield new JsonPrimitive("queue://orders.in");
            }
            default -> throw new AssertionError(op);
        };
    }

    private JsonElement next() throws JMSException {
        try {
            var next = stream.take();
            if (next.isJsonPrimitive()) {
                throw new JMSException(next.getAsString());
            }
            return next;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
