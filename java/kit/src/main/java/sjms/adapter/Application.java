package sjms.adapter;

/** What stands behind a service: the harness plays it. */
@FunctionalInterface
public interface Application {
    /** Takes a payload that the service accepted, and gives the answer, which may be a fault. */
    Payload deliver(Payload payload);
}
