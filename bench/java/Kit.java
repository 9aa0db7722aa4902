import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.LongStream;
import org.apache.activemq.command.ActiveMQBytesMessage;
import sjms.Context;
import sjms.MessageParser;

/**
 * Times the Java kit's {@code MessageParser} on a conforming one-way message, and prints the median wall
 * milliseconds a call.
 *
 * <p>Arguments: the sjms program, the body's file, its content type, and optionally its content encoding.
 */
final class Kit {
    private static final Duration PHASE = Duration.ofSeconds(2);

    private Kit() {}

    public static void main(String[] arguments) throws IOException, JMSException {
        BytesMessage message = new ActiveMQBytesMessage();
        message.writeBytes(Files.readAllBytes(Path.of(arguments[1])));
        message.setStringProperty("SOAPJMS_bindingVersion", "1.0");
        message.setStringProperty("SOAPJMS_requestURI", "jms:queue:orders");
        message.setStringProperty("SOAPJMS_contentType", arguments[2]);
        if (arguments.length > 3) {
            message.setStringProperty("SOAPJMS_contentEncoding", arguments[3]);
        }
        // Read mode, as a consumer gets it.
        message.reset();
        try (MessageParser parser = new MessageParser(arguments[0])) {
            Runnable call = () -> parser.parse(message, Context.oneWay()).assertPassed();
            // The first phase only warms the JVM up.
            sortedNanos(call, 1);
            long[] nanos = sortedNanos(call, 3);
            System.out.println(nanos[nanos.length / 2] / 1e6);
        }
    }

    private static long[] sortedNanos(Runnable call, int leastCalls) {
        LongStream.Builder nanos = LongStream.builder();
        long began = System.nanoTime();
        for (int calls = 0; calls < leastCalls || System.nanoTime() - began < PHASE.toNanos(); calls++) {
            long started = System.nanoTime();
            call.run();
            nanos.add(System.nanoTime() - started);
        }
        return nanos.build().sorted().toArray();
    }
}
