package sjms.load;

import jakarta.xml.ws.Service;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;
import javax.xml.namespace.QName;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.cxf.transport.jms.ConnectionFactoryFeature;
import org.apache.cxf.transport.jms.spec.JMSSpecConstants;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

/** Calls a service on Artemis from many threads, until it is killed. It neither binds nor checks the replies. */
public final class CxfLoad {
    private CxfLoad() {}

    /** The arguments are the broker's URL, the address, the file with the payload, and the number of threads. */
    public static void main(String[] arguments) throws Exception {
        LogManager.getLogManager().reset();
        // Without a pool, CXF opens a session on the broker for each call.
        var pool = new JmsPoolConnectionFactory();
        pool.setConnectionFactory(new ActiveMQConnectionFactory(arguments[0], "guest", "guest"));

        var name = new QName("urn:sjms:load", "Echo");
        var service = Service.create(name);
        service.addPort(name, JMSSpecConstants.SOAP_JMS_SPECIFICATION_TRANSPORTID, arguments[1]);
        var dispatch = service.createDispatch(name, Source.class, Service.Mode.PAYLOAD, new ConnectionFactoryFeature(pool));
        var payload = Files.readAllBytes(Path.of(arguments[2]));

        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            error.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        for (int user = Integer.parseInt(arguments[3]); user > 0; user--) {
            new Thread(() -> {
                while (true) {
                    dispatch.invoke(new StreamSource(new ByteArrayInputStream(payload)));
                }
            }).start();
        }
    }
}
