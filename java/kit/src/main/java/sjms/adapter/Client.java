package sjms.adapter;

/** The client under test. */
@FunctionalInterface
public interface Client {
    /**
     * Sends the job's payload, and gives the response, be it a fault; or null if the job is one-way. Throws
     * {@link RefusedException} or {@link NoResponseException}; any other exception fails the case.
     */
    Payload call(Job job) throws Exception;
}
