package sjms.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;

/** Serves the harness's requests, in the protocol of provider adapters. */
public final class Bridge {
    private static final Gson GSON = new Gson();

    private final Jndi jndi;
    private final OutputStream out;
    private final Destinations destinations;
    private final Map<String, ConnectionFactory> factories = new ConcurrentHashMap<>();
    private final Map<String, Link> links = new ConcurrentHashMap<>();
    private final Executor threads = Executors.newCachedThreadPool();

    private Bridge(Jndi jndi, OutputStream out) {
        this.jndi = jndi;
        this.out = out;
        this.destinations = new Destinations(jndi);
    }

    /** Returns when the input ends. */
    public static void run(Properties environment, InputStream in, OutputStream out)
            throws IOException, NamingException {
        var bridge = new Bridge(new Jndi(environment), out);
        bridge.write(bridge.hello());
        var lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        for (String line; (line = lines.readLine()) != null; ) {
            bridge.dispatch(JsonParser.parseString(line).getAsJsonObject());
        }
    }

    private JsonObject hello() throws NamingException {
        var vendor = factory("").getClass();
        var version = vendor.getPackage().getImplementationVersion();
        var hello = new HashMap<String, Object>(Map.of(
                "op", "hello", "protocol", 1, "roles", List.of("provider"),
                "name", vendor.getName(), "version", version == null ? "" : version));
        jndi.broker().ifPresent(broker -> hello.put("broker", broker));
        return GSON.toJsonTree(hello).getAsJsonObject();
    }

    /** The factory whose connections go through this relay, or through none. */
    private ConnectionFactory factory(String relay) throws NamingException {
        if (!factories.containsKey(relay)) {
            var found = (relay.isEmpty() ? jndi : jndi.via(relay)).factory();
            if (!(found instanceof ConnectionFactory factory)) {
                throw new NamingException("a " + found.getClass().getName() + " is no JMS connection factory");
            }
            factories.put(relay, factory);
        }
        return factories.get(relay);
    }

    /** JMS calls block, so each gets a thread. Those on one subscription share one, and keep their order. */
    private void dispatch(JsonObject request) {
        var link = links.get(text(request, "case"));
        var inbox = link == null ? null : link.inbox(text(request, "subscription"));
        if (inbox != null && text(request, "op").equals("unsubscribe")) {
            inbox.stop();
        }
        (inbox == null ? threads : inbox).execute(() -> reply(request, link, () -> perform(request, link, inbox)));
    }

    private JsonElement perform(JsonObject request, Link link, Inbox inbox) throws JMSException, NamingException {
        var op = text(request, "op");
        switch (op) {
            case "open" -> links.put(text(request, "case"), new Link(factory(text(request, "via")), jndi, destinations));
            case "close" -> links.remove(text(request, "case")).close();
            case "resolve" -> {
                return new JsonPrimitive(destinations.resolve(text(request, "name")));
            }
            case "create" -> {
                return new JsonPrimitive(link.create(text(request, "kind"), request.has("lasting")));
            }
            // JMS has no way to.
            case "delete" -> {}
            case "send" -> {
                return link.send(text(request, "to"), request.getAsJsonObject("message"), request.getAsJsonObject("options"));
            }
            case "subscribe", "select" -> link.subscribe(text(request, "id"), text(request, "from"), text(request, "selector"));
            case "inspect" -> {
                return GSON.toJsonTree(Map.of("hasMessages", link.hasMessages(text(request, "queue"))));
            }
            case "receive" -> {
                return inbox == null ? null : inbox.receive();
            }
            case "acknowledge" -> inbox.acknowledge();
            case "unsubscribe" -> link.unsubscribe(text(request, "subscription"));
            default -> throw new IllegalArgumentException("unknown op " + op);
        }
        return null;
    }

    private void reply(JsonObject request, Link link, Callable<JsonElement> work) {
        var reply = new JsonObject();
        reply.addProperty("op", "reply");
        reply.add("case", request.get("case"));
        reply.add("id", request.get("id"));
        try {
            reply.add("value", work.call());
        } catch (Exception | LinkageError e) {
            reply.add("error", GSON.toJsonTree(Map.of("kind", kind(e, link), "reason", Main.explain(e))));
        }
        write(reply);
    }

    private static String kind(Throwable thrown, Link link) {
        if (thrown instanceof InvalidDestinationException || thrown instanceof NameNotFoundException) {
            return "no-such-destination";
        }
        if (thrown instanceof Messages.Unwritable) {
            return "cannot-carry";
        }
        return link == null || link.isLost() ? "unavailable" : "provider";
    }

    /** Half a surrogate pair goes out as a question mark, so it shows as a change all the same. */
    private synchronized void write(JsonObject line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(JsonObject request, String key) {
        return request.get(key) instanceof JsonPrimitive value ? value.getAsString() : "";
    }
}
