package sjms.adapter;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import sjms.provider.Harness;

/** The requests and replies of one case, up to its {@code done}. */
final class Conversation implements Harness {
    private final Output output;
    private final String caseId;
    private final Map<String, CompletableFuture<JsonObject>> waiting = new ConcurrentHashMap<>();
    private boolean over;

    Conversation(Output output, String caseId) {
        this.output = output;
        this.caseId = caseId;
    }

    @Override
    public JsonElement ask(String op, JsonObject arguments) throws JMSException {
        var reply = request(op, arguments).join();
        if (reply == null) {
            throw new IllegalStateException("the case " + caseId + " is over");
        }
        if (reply.get("error") instanceof JsonObject error) {
            var kind = error.get("kind").getAsString();
            var reason = error.get("reason").getAsString();
            throw kind.equals("no-such-destination")
                    ? new InvalidDestinationException(reason, kind)
                    : new JMSException(reason, kind);
        }
        return reply.get("value");
    }

    /** The reply to come, which is null if the case ends first. */
    private synchronized CompletableFuture<JsonObject> request(String op, JsonObject arguments) {
        if (over) {
            return CompletableFuture.completedFuture(null);
        }
        var id = output.nextId();
        var reply = new CompletableFuture<JsonObject>();
        waiting.put(id, reply);
        var line = line(op, arguments);
        line.addProperty("id", id);
        output.write(line);
        return reply;
    }

    /** Takes no lock, so that reading goes on while a long line is being written. */
    void accept(JsonObject reply) {
        var request = waiting.remove(reply.get("id").getAsString());
        if (request != null) {
            request.complete(reply);
        }
    }

    synchronized void done(JsonObject result) {
        over = true;
        waiting.values().forEach(request -> request.complete(null));
        output.write(line("done", result));
    }

    private JsonObject line(String op, JsonObject rest) {
        var line = new JsonObject();
        line.addProperty("op", op);
        line.addProperty("case", caseId);
        line.asMap().putAll(rest.asMap());
        return line;
    }
}
