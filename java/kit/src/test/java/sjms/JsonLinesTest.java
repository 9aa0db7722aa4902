package sjms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonLinesTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private static JsonObject json(String text) {
        return JsonParser.parseString(text).getAsJsonObject();
    }

    @Test
    void aLineKeepsNullsMarkupAndPairsThatStraddleABuffer() throws IOException {
        String line = "{\"none\":null,\"text\":\"<é\\n" + "😀.".repeat(10_000) + "\"}\n";
        JsonLines.write(json(line), out);
        assertEquals(line, out.toString(UTF_8));
    }

    @Test
    void halfASurrogatePairIsRefusedBeforeAnythingIsWritten() {
        for (String half : List.of("\ud800", "\ud800a", "\udc00", "\udc00\ud800", "\ud800😀")) {
            for (String place : List.of("{text: '%s'}", "{'%s': 1}", "['%s']")) {
                JsonObject line = json("{long: '" + "a".repeat(50_000) + "', last: " + place.formatted(half) + "}");
                assertThrows(IllegalArgumentException.class, () -> JsonLines.write(line, out));
            }
        }
        assertEquals(0, out.size());
    }
}
