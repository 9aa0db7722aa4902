package sjms.vendors;

import com.rabbitmq.jms.admin.RMQConnectionFactory;
import com.rabbitmq.jms.admin.RMQDestination;
import com.rabbitmq.jms.client.HandleAnyReplyToStrategy;
import jakarta.jms.JMSException;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;

/**
 * JNDI for the RabbitMQ JMS client, which has none. Any name but {@code ConnectionFactory} is the queue of that name, in
 * the plain layout.
 */
public final class RabbitContextFactory implements InitialContextFactory {
    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
        var url = environment.get(Context.PROVIDER_URL).toString();
        return new InitialContext(true) {
            @Override
            public Object lookup(String name) throws NamingException {
                return name.equals("ConnectionFactory") ? factory(url) : new RMQDestination(name, "", name, name);
            }
        };
    }

    private static RMQConnectionFactory factory(String url) throws NamingException {
        var factory = new RMQConnectionFactory();
        // By default, text arrives as bytes and JMSReplyTo is dropped.
        factory.setKeepTextMessageType(true);
        factory.setReplyToStrategy(HandleAnyReplyToStrategy.INSTANCE);
        try {
            factory.setUri(url);
        } catch (JMSException e) {
            throw new NamingException(e.getMessage());
        }
        return factory;
    }
}
