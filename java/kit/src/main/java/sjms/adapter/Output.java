package sjms.adapter;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;

/** The lines that go to the harness. */
final class Output {
    private final OutputStream stream;
    private final AtomicLong ids = new AtomicLong();

    Output(OutputStream stream) {
        this.stream = stream;
    }

    /** Ids are unique across cases, so a late reply is never taken for a new one, even when a case runs twice. */
    String nextId() {
        return Long.toString(ids.incrementAndGet());
    }

    synchronized void write(JsonObject line) {
        try {
            stream.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
