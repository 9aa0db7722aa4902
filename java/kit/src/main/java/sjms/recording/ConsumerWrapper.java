package sjms.recording;

import jakarta.jms.Message;
import java.lang.reflect.Method;

/** Records the synchronous receives of either API. */
final class ConsumerWrapper extends Wrapper {
    ConsumerWrapper(Object vendor, Recording recording) {
        super(vendor, recording);
    }

    @Override
    Object call(Method method, Object... args) throws Throwable {
        Object result = super.call(method, args);
        if (result == null) return null;
        if (method.getReturnType() == Message.class) {
            recording.received((Message) result);
        } else if (method.getName().startsWith("receiveBody")) {
            // Calling receive in its place would consume a message of the wrong type, which receiveBody must leave.
            recording.lose(new UnsupportedOperationException("receiveBody hides the message; use receive"));
        }
        return result;
    }
}
