package sjms.recording;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps the passwords in URIs out of a recording. */
final class Secrets {
    private static final String MASK = "***";
    private static final Pattern PARAMETER = Pattern.compile("(?<![^?;=:&])([^?;=:&]*+)=(?=.)", Pattern.DOTALL);
    private static final Pattern SECRET_NAME = Pattern.compile(
            "password|passwd|pwd|passphrase|secret|credential|apikey|token$|(?<!by)pass$", Pattern.CASE_INSENSITIVE);
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    /** These only look like addresses, and a mask in one would break the rule that they agree. */
    private static final Set<String> HOLD_THE_ACTION = Set.of("SOAPJMS_soapAction", "SOAPJMS_contentType");

    private Secrets() {}

    static void maskProperties(JsonObject properties) {
        for (var property : properties.entrySet()) {
            if (property.getValue() instanceof JsonPrimitive value && value.isString()) {
                String text = value.getAsString();
                if (!HOLD_THE_ACTION.contains(property.getKey()) || text.contains("jms:")) {
                    property.setValue(new JsonPrimitive(mask(text)));
                }
            }
        }
    }

    static String mask(String text) {
        return Arrays.stream(text.split("&", -1)).map(Secrets::maskPiece).collect(Collectors.joining("&"));
    }

    private static String maskPiece(String piece) {
        String masked = maskPlain(piece);
        // An encoded secret has no place of its own in the text, so the whole value goes.
        String decoded = decode(masked);
        if (maskPlain(decoded).equals(decoded)) return masked;
        return masked.substring(0, masked.indexOf('=') + 1) + MASK;
    }

    private static String maskPlain(String piece) {
        for (Matcher parameter = PARAMETER.matcher(piece); parameter.find(); ) {
            if (SECRET_NAME.matcher(parameter.group(1)).find()) {
                return maskUrl(piece.substring(0, parameter.end())) + MASK;
            }
        }
        return maskUrl(piece);
    }

    private static String maskUrl(String text) {
        int scheme = text.indexOf("://");
        int colon = text.indexOf(':', scheme + 1);
        int host = text.lastIndexOf('@');
        if (scheme < 0 || colon < 0 || host < colon) return text;
        return text.substring(0, colon + 1) + MASK + text.substring(host);
    }

    private static String decode(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            int character = Integer.parseInt(escape.group(1), 16);
            return Matcher.quoteReplacement(Character.toString(character));
        });
    }
}
