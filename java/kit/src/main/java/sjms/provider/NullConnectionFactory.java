package sjms.provider;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;

/** Connects to the case in flight. One factory serves every case, but a connection serves only one. */
public final class NullConnectionFactory implements ConnectionFactory {
    @Override
    public Connection createConnection() throws JMSException {
        return new NullConnection(NullProvider.current());
    }

    @Override
    public Connection createConnection(String user, String password) throws JMSException {
        return createConnection();
    }

    @Override
    public JMSContext createContext() {
        throw new JMSRuntimeException("the null provider does not support JMSContext; use createConnection");
    }

    @Override
    public JMSContext createContext(int mode) {
        return createContext();
    }

    @Override
    public JMSContext createContext(String user, String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(String user, String password, int mode) {
        return createContext();
    }
}
