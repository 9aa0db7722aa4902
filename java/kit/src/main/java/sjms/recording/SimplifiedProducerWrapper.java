package sjms.recording;

import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.Map;

/** Records the sends of the simplified API. */
final class SimplifiedProducerWrapper extends Wrapper {
    private final JMSProducer producer;
    private final JMSContext context;
    private CompletionListener async;

    SimplifiedProducerWrapper(JMSProducer producer, JMSContext context, Recording recording) {
        super(producer, recording);
        this.producer = producer;
        this.context = context;
    }

    @Override
    Object call(Method method, Object... args) throws Throwable {
        if (method.getName().equals("send")) {
            send((Destination) args[0], message(method.getParameterTypes()[1], args[1]));
            return producer;
        }
        Object result = super.call(method, args);
        if (method.getName().equals("setAsync")) async = (CompletionListener) args[0];
        return result;
    }

    private void send(Destination destination, Message message) {
        var arguments =
                ProducerWrapper.arguments(producer.getDeliveryMode(), producer.getPriority(), producer.getTimeToLive());
        if (async != null) {
            producer.setAsync(new SendListener(async, arguments, recording)).send(destination, message);
        } else {
            producer.send(destination, message);
            recording.sent(message, arguments);
        }
    }

    /** A vendor given only a body would never show the message, so it is made here as JMS defines it. */
    private Message message(Class<?> type, Object body) {
        try {
            if (type == Message.class) return (Message) body;
            if (type == String.class) return context.createTextMessage((String) body);
            if (type == byte[].class) return bytesMessage((byte[]) body);
            if (type == Map.class) return mapMessage((Map<?, ?>) body);
            return context.createObjectMessage((Serializable) body);
        } catch (MessageFormatException e) {
            throw new MessageFormatRuntimeException(e.getMessage(), e.getErrorCode(), e);
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
    }

    private Message bytesMessage(byte[] body) throws JMSException {
        BytesMessage message = context.createBytesMessage();
        if (body != null) message.writeBytes(body);
        return message;
    }

    private Message mapMessage(Map<?, ?> body) throws JMSException {
        MapMessage message = context.createMapMessage();
        if (body != null) {
            for (var entry : body.entrySet()) message.setObject((String) entry.getKey(), entry.getValue());
        }
        return message;
    }
}
