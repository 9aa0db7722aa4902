package sjms.cxf;

import java.util.Map;
import sjms.adapter.Job;
import sjms.adapter.Payload;

/**
 * CXF on a real broker, with no hook, for the tests of call, probe and serve. The broker's client must be on the class
 * path. The arguments are an address and a SOAP version: it then echoes until its input ends. With an envelope as the
 * third, it sends that and prints the response.
 */
public final class Deployed {
    private static final Map<String, String> SETTINGS = Map.of(Settings.ACTION, "urn:example:quote");

    private Deployed() {}

    public static void main(String[] args) throws Exception {
        var request = args.length > 2 ? new Payload(args[2]) : null;
        var job = new Job(args[0], null, SETTINGS, false, args[1], request, null, null, false, null);
        if (request == null) {
            CxfService.serve(job, payload -> payload);
            System.out.println("ready");
            System.in.readAllBytes();
        } else {
            System.out.println(CxfClient.call(job).envelope());
        }
        // The broker's client has threads that are no daemons.
        System.exit(0);
    }
}
