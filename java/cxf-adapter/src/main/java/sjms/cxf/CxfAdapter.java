package sjms.cxf;

import java.io.IOException;
import java.util.Map;
import org.apache.cxf.version.Version;
import sjms.adapter.Adapter;
import sjms.adapter.Job;

/** Unmodified Apache CXF under test. A job reaches it only through its normal configuration. */
public final class CxfAdapter {
    private CxfAdapter() {}

    public static void main(String[] args) throws IOException {
        new Adapter("Apache CXF", Version.getCurrentVersion())
                .features(
                        "queue-variant", "topic-variant", "send-bytes", "send-text", "send-charset",
                        "correlation-id", "other-charsets", "gzip", "swa", "mtom", "wsdl-1.1")
                .client(CxfClient::call)
                .service(CxfService::serve)
                .warmUp(CxfAdapter::warmUp)
                .run();
    }

    /** Loads most of CXF, so that the first case is not charged for it. Nothing is started or sent. */
    private static void warmUp() {
        var job = new Job("jms:queue:unused", null, Map.of(), false, "1.1", null, null, null, false, null);
        CxfClient.dispatch(job).getClient().destroy();
        CxfService.create(job, payload -> payload).destroy();
    }
}
