package sjms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.stream.MalformedJsonException;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** One {@code sjms parser} process, which answers a line with a line. */
final class ParserProcess implements AutoCloseable {
    private final String command;
    private final Process process;
    private volatile boolean closed;

    ParserProcess(String command) {
        this.command = command;
        try {
            process = new ProcessBuilder(command, "parser")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new SjmsException(
                    "cannot start " + command + ": put sjms on the PATH, or give its path in the system property"
                            + " sjms.command or the variable SJMS",
                    e);
        }
    }

    synchronized JsonObject ask(JsonObject question) {
        try {
            JsonLines.write(question, process.getOutputStream());
            return JsonLines.readAnswer(process.inputReader(UTF_8));
        } catch (MalformedJsonException | JsonParseException e) {
            // Later lines would be taken for the answers to other questions.
            close();
            throw new SjmsException(command + " parser did not answer in JSON; is it sjms?", e);
        } catch (IOException e) {
            throw ended(e);
        }
    }

    private SjmsException ended(IOException cause) {
        if (closed) return new SjmsException("the parser is closed", cause);
        String how = awaitExit() ? "ended with exit code " + process.exitValue() : "stopped answering";
        return new SjmsException(command + " parser " + how + "; see standard error", cause);
    }

    private boolean awaitExit() {
        try {
            return process.waitFor(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Takes no lock, so that it also frees a thread that waits for an answer. */
    @Override
    public void close() {
        closed = true;
        process.destroyForcibly();
        awaitExit();
    }
}
