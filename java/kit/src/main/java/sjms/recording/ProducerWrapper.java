package sjms.recording;

import com.google.gson.JsonObject;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import sjms.MessageJson;

/** Records the sends of the classic API: {@code ([destination,] message [, mode, priority, ttl] [, listener])}. */
final class ProducerWrapper extends Wrapper {
    private final MessageProducer producer;

    ProducerWrapper(MessageProducer producer, Recording recording) {
        super(producer, recording);
        this.producer = producer;
    }

    @Override
    Object call(Method method, Object... args) throws Throwable {
        List<Class<?>> types = List.of(method.getParameterTypes());
        int message = types.indexOf(Message.class);
        if (message < 0) return super.call(method, args);

        int mode = types.indexOf(int.class);
        Supplier<JsonObject> arguments =
                mode < 0 ? defaults() : arguments((int) args[mode], (int) args[mode + 1], (long) args[mode + 2]);
        int listener = types.indexOf(CompletionListener.class);
        if (listener >= 0 && args[listener] != null) {
            args[listener] = new SendListener((CompletionListener) args[listener], arguments, recording);
            return super.call(method, args);
        }
        super.call(method, args);
        recording.sent((Message) args[message], arguments);
        return null;
    }

    /** A failure here is put off, so that a closed producer throws what its own send throws. */
    private Supplier<JsonObject> defaults() {
        try {
            return arguments(producer.getDeliveryMode(), producer.getPriority(), producer.getTimeToLive());
        } catch (JMSException | RuntimeException e) {
            return () -> {
                throw new JMSRuntimeException("cannot read the producer's settings", null, e);
            };
        }
    }

    static Supplier<JsonObject> arguments(int deliveryMode, int priority, long timeToLive) {
        return () -> MessageJson.sendArguments(deliveryMode, priority, timeToLive);
    }
}
