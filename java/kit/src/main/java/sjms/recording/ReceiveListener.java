package sjms.recording;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Records a message before the application can change it. */
record ReceiveListener(MessageListener application, Recording recording) implements MessageListener {
    @Override
    public void onMessage(Message message) {
        recording.received(message);
        application.onMessage(message);
    }
}
