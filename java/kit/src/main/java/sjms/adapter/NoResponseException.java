package sjms.adapter;

/** No correlated response came. */
public final class NoResponseException extends Exception {
    private static final long serialVersionUID = 1;

    public NoResponseException(String reason) {
        super(reason);
    }
}
