package sjms.adapter;

/** The stack refuses an address, a WSDL or a response on purpose. */
public final class RefusedException extends Exception {
    private static final long serialVersionUID = 1;

    private final String subcode;

    public RefusedException(String reason) {
        this(reason, null);
    }

    /** A refusal that names one of the binding's subcodes, such as {@code unsupportedLookupVariant}. */
    public RefusedException(String reason, String subcode) {
        super(reason);
        this.subcode = subcode;
    }

    /** The subcode, or null. */
    public String subcode() {
        return subcode;
    }
}
