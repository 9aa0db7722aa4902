package sjms.provider;

import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;

/** JNDI that holds the case's destinations, and a connection factory under any other {@code *ConnectionFactory}. */
public final class NullContextFactory implements InitialContextFactory {
    /** The provider URL. Nothing connects to it; the scheme is one that stacks with an allow-list accept. */
    public static final String URL = "vm://sjms";

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
        return new NullContext(environment == null ? new Hashtable<>() : environment);
    }
}
