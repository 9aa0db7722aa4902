package sjms.recording;

import com.google.gson.JsonObject;
import jakarta.jms.CompletionListener;
import jakarta.jms.Message;
import java.util.function.Supplier;

/** Records an asynchronous send when it completes, since JMS bars reading the message until then. */
record SendListener(CompletionListener application, Supplier<JsonObject> arguments, Recording recording)
        implements CompletionListener {
    @Override
    public void onCompletion(Message message) {
        recording.sent(message, arguments);
        application.onCompletion(message);
    }

    @Override
    public void onException(Message message, Exception exception) {
        application.onException(message, exception);
    }
}
