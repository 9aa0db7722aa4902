package sjms.cxf;

import jakarta.jms.JMSException;
import java.util.stream.Stream;
import javax.naming.NamingException;
import javax.wsdl.WSDLException;
import javax.xml.stream.XMLStreamException;
import org.apache.cxf.binding.soap.jms.interceptor.JMSFault;
import org.apache.cxf.configuration.ConfigurationException;
import org.apache.cxf.interceptor.Fault;
import org.apache.cxf.wsdl11.WSDLRuntimeException;
import sjms.adapter.NoResponseException;
import sjms.adapter.RefusedException;

/** Says what a local exception of CXF means. */
final class Errors {
    private Errors() {}

    /** Judges by the root cause. Only known kinds are refusals, so that a crash can never pass for one. */
    static Exception classify(RuntimeException thrown) {
        var causes = Stream.<Throwable>iterate(thrown, cause -> cause != null, Throwable::getCause).toList();
        var root = causes.get(causes.size() - 1);
        var reason = root.toString();
        if (reason.contains("Timeout receiving message")) {
            return new NoResponseException(reason);
        }
        boolean deliberate = root instanceof Fault
                || root instanceof JMSFault
                || root instanceof ConfigurationException
                || root instanceof IllegalArgumentException
                || root instanceof JMSException
                || root instanceof NamingException
                || root instanceof XMLStreamException
                || root instanceof WSDLRuntimeException
                // Its cause may be a file that was not found.
                || causes.stream().anyMatch(WSDLException.class::isInstance)
                || reason.contains("Could not find conduit initiator");
        return deliberate ? new RefusedException(reason) : thrown;
    }
}
