package sjms.cxf;

import jakarta.jms.JMSException;
import jakarta.xml.ws.WebServiceException;
import java.util.stream.Stream;
import javax.naming.NamingException;
import javax.xml.stream.XMLStreamException;
import org.apache.cxf.binding.soap.jms.interceptor.JMSFault;
import org.apache.cxf.configuration.ConfigurationException;
import org.apache.cxf.interceptor.Fault;
import sjms.adapter.NoResponseException;
import sjms.adapter.RefusedException;

/** Says what a local exception of CXF's client means. */
final class Errors {
    private Errors() {}

    /** Judges by the root cause. Only known kinds are refusals, so that a crash can never pass for one. */
    static Exception classify(WebServiceException thrown) {
        var root = Stream.<Throwable>iterate(thrown, cause -> cause != null, Throwable::getCause)
                .reduce((outer, inner) -> inner)
                .orElseThrow();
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
                || root instanceof XMLStreamException;
        return deliberate ? new RefusedException(reason) : thrown;
    }
}
