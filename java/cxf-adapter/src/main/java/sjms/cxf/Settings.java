package sjms.cxf;

import java.util.stream.Stream;
import org.apache.cxf.service.model.EndpointInfo;
import org.apache.cxf.transport.jms.wsdl.JndiURLType;
import sjms.adapter.Job;
import sjms.provider.NullContextFactory;

/** A job's environment, as CXF takes it. */
final class Settings {
    static final String ACTION = "soapAction";

    private Settings() {}

    /** CXF reads any URI parameter from an endpoint property with the prefix {@code jms.}. */
    static void apply(Job job, EndpointInfo endpoint) {
        // CXF looks for a connection factory in JNDI only if it has a URL. A property would outrank any other.
        if (!String.valueOf(endpoint.getAddress()).concat(job.address()).matches(".*[?&]jndiURL=.*")
                && Stream.of(endpoint, endpoint.getService(), endpoint.getBinding())
                        .allMatch(level -> level == null || level.getExtensor(JndiURLType.class) == null)) {
            endpoint.setProperty("jms.jndiURL", NullContextFactory.URL);
        }
        job.settings().forEach((name, value) -> {
            if (!name.equals(ACTION)) {
                endpoint.setProperty("jms." + name, value);
            }
        });
    }
}
