package sjms;

import java.util.List;
import java.util.StringJoiner;

/**
 * What {@code sjms} says of one message.
 *
 * @param sjmsmdl the message's description
 * @param conforms whether no rule is broken as an error; null if the body could not be read
 * @param findings the broken rules
 * @param differences where the message departs from what was expected; empty if nothing was expected
 */
public record Result(String sjmsmdl, Boolean conforms, List<Finding> findings, List<Difference> differences) {
    /** A broken rule. The level is {@code error}, {@code warning} or {@code note}; the subcode may be null. */
    public record Finding(String rule, String level, String subcode, String message) {
        @Override
        public String toString() {
            return level + " " + rule + ": " + message;
        }
    }

    /** One mismatch. The line is in the expected description, and may be null. */
    public record Difference(String path, String expected, String got, Integer line) {
        @Override
        public String toString() {
            return path + ": expected " + expected + ", got " + got + (line == null ? "" : " (line " + line + ")");
        }
    }

    public Result {
        findings = List.copyOf(findings);
        differences = differences == null ? List.of() : List.copyOf(differences);
    }

    /** Whether the message is known to conform, and matches what was expected. */
    public boolean passed() {
        return Boolean.TRUE.equals(conforms) && differences.isEmpty();
    }

    /** Fails a test, with every finding and difference, unless the message {@link #passed}. */
    public void assertPassed() {
        if (!passed()) throw new AssertionError(toString());
    }

    @Override
    public String toString() {
        var text = new StringJoiner("\n  ");
        text.add(passed() ? "passed" : conforms == null && differences.isEmpty() ? "no verdict" : "failed");
        findings.forEach(finding -> text.add(finding.toString()));
        differences.forEach(difference -> text.add(difference.toString()));
        return text.toString();
    }
}
