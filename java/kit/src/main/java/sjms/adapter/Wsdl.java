package sjms.adapter;

import java.net.URL;
import javax.xml.namespace.QName;

/**
 * A WSDL, and the operation to call or to serve. It may be invalid on purpose.
 *
 * @param location a file that lasts as long as the job, with its imports beside it
 * @param namespace that of the service
 * @param port the name of the port, or of the endpoint in WSDL 2.0
 */
public record Wsdl(URL location, String namespace, String service, String port, String operation) {
    /** The service, as JAX-WS names it. */
    public QName serviceName() {
        return new QName(namespace, service);
    }

    /** The port, as JAX-WS names it. */
    public QName portName() {
        return new QName(namespace, port);
    }
}
