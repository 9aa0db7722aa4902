package sjms;

/** No verdict: {@code sjms} is missing, has died, or refused the question. */
public final class SjmsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SjmsException(String message) {
        super(message);
    }

    SjmsException(String message, Throwable cause) {
        super(message, cause);
    }
}
