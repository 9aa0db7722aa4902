package sjms;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import jakarta.jms.Message;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Describes and checks JMS messages by asking one {@code sjms} process. Threads may share it. Whenever there is no
 * answer, a method throws {@link SjmsException}.
 */
public final class MessageParser implements AutoCloseable {
    private static final Gson GSON = new Gson();

    private final ParserProcess process;

    /** Finds {@code sjms} by the system property {@code sjms.command}, the variable {@code SJMS}, or the PATH. */
    public MessageParser() {
        this(Stream.of(System.getProperty("sjms.command"), System.getenv("SJMS"))
                .filter(command -> command != null && !command.isBlank())
                .findFirst()
                .orElse("sjms"));
    }

    /** Starts the {@code sjms} program at this path. */
    public MessageParser(String command) {
        process = new ParserProcess(command);
    }

    /** Describes a message and holds it to the rules. */
    public Result parse(Message message, Context context) {
        return ask(question(message, context));
    }

    /** Also matches it against a case's description for its role. The case is a built-in id or a directory. */
    public Result matchCase(Message message, Context context, String testCase) {
        JsonObject question = question(message, context);
        question.addProperty("case", Objects.requireNonNull(testCase));
        return ask(question);
    }

    /** Also matches it against an expected description, given as SJMSMDL text. */
    public Result match(Message message, Context context, String expected) {
        JsonObject question = question(message, context);
        question.addProperty("expected", Objects.requireNonNull(expected));
        return ask(question);
    }

    private static JsonObject question(Message message, Context context) {
        var question = new JsonObject();
        question.add("message", context.file(message));
        return question;
    }

    private Result ask(JsonObject question) {
        JsonObject answer = process.ask(question);
        if (answer.has("error")) throw new SjmsException(answer.get("error").getAsString());
        if (!answer.has("findings")) throw new SjmsException("the answer has no findings; is the program sjms?");
        return GSON.fromJson(answer, Result.class);
    }

    /** Ends the process. */
    @Override
    public void close() {
        process.close();
    }
}
