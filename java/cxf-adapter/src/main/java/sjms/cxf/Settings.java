package sjms.cxf;

import java.util.HashMap;
import java.util.Map;
import sjms.adapter.Job;
import sjms.provider.NullContextFactory;

/** A job's environment, as CXF takes it. */
final class Settings {
    static final String ACTION = "soapAction";

    private Settings() {}

    /** CXF reads any URI parameter from an endpoint property with the prefix {@code jms.}. */
    static Map<String, Object> endpointProperties(Job job) {
        var properties = new HashMap<String, Object>();
        // CXF looks for a connection factory in JNDI only if it has a URL. A property would outrank the address's.
        if (!job.address().matches(".*[?&]jndiURL=.*")) {
            properties.put("jms.jndiURL", NullContextFactory.URL);
        }
        job.settings().forEach((name, value) -> {
            if (!name.equals(ACTION)) {
                properties.put("jms." + name, value);
            }
        });
        return properties;
    }
}
