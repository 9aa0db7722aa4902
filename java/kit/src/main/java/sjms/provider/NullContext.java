package sjms.provider;

import com.google.gson.JsonObject;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.util.Collections;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.Name;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;

/** Looks names up in the harness. The superclass sends every other operation to {@link #getDefaultInitCtx}. */
final class NullContext extends InitialContext {
    private final Hashtable<?, ?> environment;

    NullContext(Hashtable<?, ?> environment) throws NamingException {
        super(true);
        this.environment = new Hashtable<>(environment);
    }

    @Override
    public Object lookup(String name) throws NamingException {
        var used = new JsonObject();
        environment.forEach((key, value) -> used.addProperty(key.toString(), value.toString()));
        var arguments = new JsonObject();
        arguments.addProperty("name", name);
        arguments.add("environment", used);
        try {
            return Destinations.read(NullProvider.current().harness.ask("resolve", arguments).getAsString());
        } catch (InvalidDestinationException e) {
            if (name.endsWith("ConnectionFactory")) {
                return new NullConnectionFactory();
            }
            throw new NameNotFoundException(e.getMessage());
        } catch (JMSException e) {
            var failure = new NamingException("cannot look up " + name);
            failure.setRootCause(e);
            throw failure;
        }
    }

    @Override
    public Object lookup(Name name) throws NamingException {
        return lookup(String.join("/", Collections.list(name.getAll())));
    }

    @Override
    public Hashtable<?, ?> getEnvironment() {
        return new Hashtable<>(environment);
    }

    @Override
    protected Context getDefaultInitCtx() throws NamingException {
        throw new OperationNotSupportedException("the null provider's JNDI supports only lookup");
    }
}
