package sjms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.TypeAdapter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;

/** JSON objects, one a line. They are streamed, since a line that holds a body is too long to copy cheaply. */
public final class JsonLines {
    private static final TypeAdapter<JsonObject> OBJECT = new Gson().getAdapter(JsonObject.class);

    private JsonLines() {}

    /**
     * Writes one line of UTF-8, and flushes it.
     *
     * @throws IllegalArgumentException for half a surrogate pair, since a stand-in would be judged in its place.
     *     Nothing is written then.
     */
    public static void write(JsonObject line, OutputStream out) throws IOException {
        checkPairs(line);
        var writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        OBJECT.toJson(writer, line);
        writer.write('\n');
        writer.flush();
    }

    /** Reads an object that nothing follows yet: what was read ahead is dropped. */
    static JsonObject readAnswer(Reader in) throws IOException {
        return OBJECT.fromJson(in);
    }

    private static void checkPairs(JsonElement json) {
        if (json instanceof JsonObject object) {
            object.keySet().forEach(JsonLines::checkPairs);
            object.asMap().values().forEach(JsonLines::checkPairs);
        } else if (json instanceof JsonArray array) {
            array.forEach(JsonLines::checkPairs);
        } else if (json instanceof JsonPrimitive value) {
            checkPairs(value.getAsString());
        }
    }

    private static void checkPairs(String text) {
        boolean open = false;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (Character.isLowSurrogate(unit) != open) throw halfAPair();
            open = Character.isHighSurrogate(unit);
        }
        if (open) throw halfAPair();
    }

    private static IllegalArgumentException halfAPair() {
        return new IllegalArgumentException("the message holds half a surrogate pair, which UTF-8 cannot carry");
    }
}
