package sjms.recording;

import com.google.gson.JsonObject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Supplier;
import sjms.JsonLines;
import sjms.MessageJson;

/**
 * A file with one JSON line for each message that is sent or received, for {@code sjms check message}.
 *
 * <p>A failure to record never reaches the application. It is logged, leaves a {@code lost} line in the file if it can,
 * and is thrown by {@link #close}.
 */
public final class Recording implements Closeable {
    private static final System.Logger LOG = System.getLogger(Recording.class.getName());

    private final OutputStream out;
    private int lost;
    private Exception firstFailure;

    /** Starts a recording, replacing the file if it exists. */
    public Recording(Path file) throws IOException {
        this(new FileOutputStream(file.toFile()));
    }

    Recording(OutputStream out) {
        this.out = out;
    }

    /** A factory with the same JMS interfaces and behaviour as the vendor's, whose messages are recorded here. */
    public ConnectionFactory wrap(ConnectionFactory vendor) {
        return (ConnectionFactory) new Wrapper(vendor, this).proxy();
    }

    void sent(Message message, Supplier<JsonObject> arguments) {
        record(() -> {
            var context = new JsonObject();
            context.add("send", arguments.get());
            JsonObject line = line("sent", message);
            line.add("context", context);
            return line;
        });
    }

    void received(Message message) {
        record(() -> line("received", message));
    }

    private static JsonObject line(String event, Message message) {
        var line = new JsonObject();
        line.addProperty("event", event);
        line.asMap().putAll(MessageJson.write(message).asMap());
        Secrets.maskProperties(line.getAsJsonObject("properties"));
        return line;
    }

    private void record(Supplier<JsonObject> line) {
        try {
            write(line.get());
        } catch (IOException | RuntimeException e) {
            lose(e);
        }
    }

    private synchronized void write(JsonObject line) throws IOException {
        JsonLines.write(line, out);
    }

    synchronized void lose(Exception cause) {
        if (lost++ == 0) firstFailure = cause;
        LOG.log(System.Logger.Level.ERROR, "a message was not recorded", cause);
        var line = new JsonObject();
        line.addProperty("event", "lost");
        line.addProperty("error", Secrets.mask(cause.toString()));
        try {
            write(line);
        } catch (IOException | RuntimeException e) {
            // The log and close() still tell of the loss.
        }
    }

    /**
     * Closes the file. Close the connections first.
     *
     * @throws IOException if any message was not recorded
     */
    @Override
    public synchronized void close() throws IOException {
        out.close();
        if (lost > 0) throw new IOException("the recording lacks " + lost + " of its messages", firstFailure);
    }
}
