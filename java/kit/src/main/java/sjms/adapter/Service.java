package sjms.adapter;

/** The service under test. */
@FunctionalInterface
public interface Service {
    /** Starts to listen at the job's address, and gives the endpoint, which is closed when the case is over. */
    AutoCloseable serve(Job job, Application application) throws Exception;
}
