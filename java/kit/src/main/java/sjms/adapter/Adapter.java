package sjms.adapter;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import jakarta.jms.JMSException;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import sjms.provider.Harness;
import sjms.provider.NullContextFactory;
import sjms.provider.NullProvider;

/**
 * A program that puts a client, a service or both under test, on the {@linkplain sjms.provider null provider}.
 *
 * <pre>{@code
 * new Adapter("mine", "1.0").features("send-text").client(MyStack::call).service(MyStack::serve).run();
 * }</pre>
 */
public final class Adapter {
    private static final Gson GSON = new Gson();

    // Under the harness's default time-out, so that the report gives the reason and not a hang.
    private static final Duration TIME_TO_LISTEN = Duration.ofSeconds(3);

    private record Failure(String kind, String reason, String subcode) {}

    private final String name;
    private final String version;
    private List<String> features = List.of();
    private Client client;
    private Service service;
    private Runnable warmUp = () -> {};

    /** Names the stack under test, for reports. */
    public Adapter(String name, String version) {
        this.name = name;
        this.version = version;
    }

    /** Claims optional features. Cases that need others are skipped. */
    public Adapter features(String... features) {
        this.features = List.of(features);
        return this;
    }

    /** Takes the client's role. */
    public Adapter client(Client client) {
        this.client = client;
        return this;
    }

    /** Takes the service's role. */
    public Adapter service(Service service) {
        this.service = service;
        return this;
    }

    /** Does slow start-up work before the hello, for which the harness waits longer than for a case. */
    public Adapter warmUp(Runnable warmUp) {
        this.warmUp = warmUp;
        return this;
    }

    /** Serves the harness until standard input ends, then exits. {@code System.out} goes to the log from now on. */
    public void run() throws IOException {
        System.setOut(System.err);
        try {
            run(System.in, new FileOutputStream(FileDescriptor.out));
        } catch (RuntimeException e) {
            e.printStackTrace();
            System.exit(1);
        }
        // A stack's threads may not be daemons.
        System.exit(0);
    }

    void run(InputStream in, OutputStream out) throws IOException {
        warmUp.run();
        var output = new Output(out);
        output.write(hello());
        var lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        var worker = Executors.newSingleThreadExecutor();
        try {
            Conversation latest = null;
            for (String text; (text = lines.readLine()) != null; ) {
                var line = JsonParser.parseString(text).getAsJsonObject();
                if (!line.get("op").getAsString().equals("reply")) {
                    var conversation = new Conversation(output, line.get("case").getAsString());
                    latest = conversation;
                    worker.execute(() -> conversation.done(perform(line, conversation)));
                } else if (latest != null) {
                    latest.accept(line);
                }
            }
        } finally {
            worker.shutdownNow();
        }
    }

    private JsonObject hello() {
        var roles = new ArrayList<String>();
        if (client != null) {
            roles.add("client");
        }
        if (service != null) {
            roles.add("service");
        }
        var jndi = Map.of("factory", NullContextFactory.class.getName(), "url", NullContextFactory.URL);
        return json(Map.of(
                "op", "hello", "protocol", 1, "name", name, "version", version,
                "roles", roles, "features", features, "jndi", jndi));
    }

    /** Does a job, and gives the fields of its {@code done}. */
    private JsonObject perform(JsonObject line, Harness harness) {
        try {
            var files = WsdlFiles.of(line);
            try (files) {
                var job = GSON.fromJson(line, Job.class);
                var op = line.get("op").getAsString();
                return switch (op) {
                    case "call" -> call(job, harness);
                    case "serve" -> serve(job, harness);
                    default -> throw new IllegalArgumentException("unknown job " + op);
                };
            }
        } catch (RefusedException e) {
            return error("refused", e.getMessage(), e.subcode());
        } catch (NoResponseException e) {
            return error("no-response", e.getMessage(), null);
        } catch (Exception | Error e) {
            e.printStackTrace();
            return error(isSetUpError(e) ? "crashed" : "failed", e.toString(), null);
        }
    }

    /** A class that is missing, or a JVM in trouble, says nothing about the stack's conformance. */
    private static boolean isSetUpError(Throwable thrown) {
        return Stream.iterate(thrown, cause -> cause != null, Throwable::getCause)
                .limit(100)
                .anyMatch(cause -> cause instanceof Error || cause instanceof ReflectiveOperationException);
    }

    private JsonObject call(Job job, Harness harness) throws Exception {
        var provider = NullProvider.forClient(harness);
        try (provider) {
            var response = client.call(job);
            return response == null ? new JsonObject() : json(Map.of("payload", response));
        }
    }

    private JsonObject serve(Job job, Harness harness) throws Exception {
        var provider = NullProvider.forService(harness);
        try (provider) {
            var endpoint = service.serve(job, payload -> deliver(payload, harness));
            // The provider closes first, to wake the pollers for which the endpoint may wait.
            try (endpoint; provider) {
                provider.awaitIdle(TIME_TO_LISTEN);
            }
        }
        return new JsonObject();
    }

    private static Payload deliver(Payload payload, Harness harness) {
        try {
            return GSON.fromJson(harness.ask("deliver", json(Map.of("payload", payload))), Payload.class);
        } catch (JMSException e) {
            throw new IllegalStateException("the application took no payload: " + e.getMessage(), e);
        }
    }

    private static JsonObject error(String kind, String reason, String subcode) {
        return json(Map.of("error", new Failure(kind, reason == null ? kind : reason, subcode)));
    }

    private static JsonObject json(Map<String, ?> fields) {
        return GSON.toJsonTree(fields).getAsJsonObject();
    }
}
