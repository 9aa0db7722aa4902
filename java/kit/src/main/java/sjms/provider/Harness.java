package sjms.provider;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import jakarta.jms.JMSException;

/** The requests of the adapter protocol, for one case. Any thread may ask. */
public interface Harness {
    /**
     * Makes a request and waits for its value.
     *
     * @throws JMSException if the harness answers with an error, whose kind is the error code, or the case is over
     */
    JsonElement ask(String op, JsonObject arguments) throws JMSException;

    /** Makes a request that has one argument. */
    default JsonElement ask(String op, String key, String value) throws JMSException {
        var arguments = new JsonObject();
        arguments.addProperty(key, value);
        return ask(op, arguments);
    }
}
