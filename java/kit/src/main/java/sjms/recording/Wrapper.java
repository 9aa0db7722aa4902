package sjms.recording;

import jakarta.jms.Connection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Stands in for one of the vendor's objects, passes each call on, and wraps what leads to messages. Messages and
 * destinations are never wrapped, since vendors treat those of other classes as foreign.
 */
class Wrapper implements InvocationHandler {
    final Object vendor;
    final Recording recording;

    Wrapper(Object vendor, Recording recording) {
        this.vendor = vendor;
        this.recording = recording;
    }

    /** It has only the JMS interfaces, because a vendor's own could send or receive unseen. */
    final Object proxy() {
        Class<?>[] interfaces = supertypes(vendor.getClass())
                .filter(type -> type.isInterface() && type.getPackageName().equals("jakarta.jms"))
                .distinct()
                .toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(Connection.class.getClassLoader(), interfaces, this);
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        Stream<Class<?>> parents = Stream.concat(Stream.of(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.filter(Objects::nonNull).flatMap(Wrapper::supertypes));
    }

    @Override
    public final Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
        Object[] args = given == null ? new Object[0] : given.clone();
        for (int i = 0; i < args.length; i++) {
            args[i] = forVendor(method.getParameterTypes()[i], args[i]);
        }
        Object result = call(method, args);
        return result == vendor && method.getReturnType().isInstance(proxy)
                ? proxy
                : forApplication(method.getReturnType(), result);
    }

    /** Makes the call on the vendor's object. Subclasses record around it. */
    Object call(Method method, Object... args) throws Throwable {
        try {
            return method.invoke(vendor, args);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private Object forVendor(Class<?> type, Object argument) {
        if (argument == null) return null;
        if (type == MessageListener.class) return new ReceiveListener((MessageListener) argument, recording);
        if (type == ServerSessionPool.class) return ofVendorSessions((ServerSessionPool) argument);
        return unwrap(argument);
    }

    // The declared type decides, since one object of a vendor's may play several parts.
    private Object forApplication(Class<?> type, Object result) {
        if (result == null) return null;
        if (result instanceof ReceiveListener listener) return listener.application();
        if (result instanceof SendListener listener) return listener.application();
        if (isAny(type, Connection.class, Session.class, JMSContext.class)) {
            return new Wrapper(result, recording).proxy();
        }
        if (isAny(type, MessageConsumer.class, JMSConsumer.class)) {
            return new ConsumerWrapper(result, recording).proxy();
        }
        if (isAny(type, MessageProducer.class)) {
            return new ProducerWrapper((MessageProducer) result, recording).proxy();
        }
        if (isAny(type, JMSProducer.class)) {
            return new SimplifiedProducerWrapper((JMSProducer) result, (JMSContext) vendor, recording).proxy();
        }
        return result;
    }

    private static boolean isAny(Class<?> type, Class<?>... kinds) {
        return Arrays.stream(kinds).anyMatch(kind -> kind.isAssignableFrom(type));
    }

    private static Object unwrap(Object object) {
        return Proxy.isProxyClass(object.getClass()) && Proxy.getInvocationHandler(object) instanceof Wrapper wrapper
                ? wrapper.vendor
                : object;
    }

    /** A vendor can load messages only into its own sessions. */
    private static ServerSessionPool ofVendorSessions(ServerSessionPool pool) {
        return () -> {
            ServerSession server = pool.getServerSession();
            return new ServerSession() {
                @Override
                public Session getSession() throws JMSException {
                    return (Session) unwrap(server.getSession());
                }

                @Override
                public void start() throws JMSException {
                    server.start();
                }
            };
        };
    }
}
