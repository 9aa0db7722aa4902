package sjms;

import com.google.gson.JsonObject;
import jakarta.jms.Message;
import java.util.Locale;
import java.util.Map;

/**
 * A message's role, and what the rules need to know that is not in the message. Whatever is left out is unknown, and a
 * rule that needs it stays silent. Each method returns a new context, so one can be shared.
 */
public final class Context {
    /** Where in a WSDL a setting stands. */
    public enum Wsdl {
        PORT,
        SERVICE,
        BINDING
    }

    private final String role;
    private final JsonObject keys;

    private Context(String role, JsonObject keys) {
        this.role = role;
        this.keys = keys;
    }

    /** The message is a request that wants a response. */
    public static Context request() {
        return new Context("request", new JsonObject());
    }

    /** The message wants no response. */
    public static Context oneWay() {
        return new Context("one-way", new JsonObject());
    }

    /** The message answers a request that is not at hand. */
    public static Context response() {
        return new Context("response", new JsonObject());
    }

    /** The message answers this request, which has been sent. */
    public static Context responseTo(Message request) {
        Context context = response();
        context.keys.add("request", MessageJson.write(request));
        return context;
    }

    /** The address that the client was given. */
    public Context uri(String uri) {
        Context next = copy();
        next.keys.addProperty("uri", uri);
        return next;
    }

    /** A setting that the program or its configuration gave, by its URI name, or {@code soapAction}. */
    public Context environment(String name, Object value) {
        Context next = copy();
        next.at("environment").addProperty(name, value.toString());
        return next;
    }

    /** The address came from a WSDL. */
    public Context wsdl() {
        Context next = copy();
        next.at("wsdl");
        return next;
    }

    /** The address came from a WSDL that has this setting. */
    public Context wsdl(Wsdl place, String name, Object value) {
        Context next = copy();
        next.at("wsdl", place.name().toLowerCase(Locale.ROOT)).addProperty(name, value.toString());
        return next;
    }

    /** What JNDI held under a name, such as {@code queue://orders.in}. */
    public Context jndiBinding(String name, String destination) {
        Context next = copy();
        next.at("jndi", "bindings").addProperty(name, destination);
        return next;
    }

    /** The properties that the look-up used. */
    public Context jndiEnvironment(Map<String, String> properties) {
        Context next = copy();
        properties.forEach(next.at("jndi", "environment")::addProperty);
        return next;
    }

    /** The arguments of the send call. */
    public Context send(int deliveryMode, int priority, long timeToLive) {
        Context next = copy();
        next.keys.add("send", MessageJson.sendArguments(deliveryMode, priority, timeToLive));
        return next;
    }

    /** The message file of a message in this context. */
    JsonObject file(Message message) {
        JsonObject file = MessageJson.write(message);
        file.addProperty("role", role);
        file.add("context", keys);
        return file;
    }

    private Context copy() {
        return new Context(role, keys.deepCopy());
    }

    private JsonObject at(String... path) {
        JsonObject object = keys;
        for (String key : path) {
            if (!object.has(key)) object.add(key, new JsonObject());
            object = object.getAsJsonObject(key);
        }
        return object;
    }
}
