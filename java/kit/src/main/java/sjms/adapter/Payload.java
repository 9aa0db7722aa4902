package sjms.adapter;

import java.util.Base64;
import java.util.List;

/** A SOAP envelope, as XML text, and its attachments. */
public record Payload(String envelope, List<Attachment> attachments) {
    /** One MIME part. The id is its Content-ID without the angle brackets. */
    public record Attachment(String id, String contentType, String base64) {
        public Attachment(String id, String contentType, byte[] bytes) {
            this(id, contentType, Base64.getEncoder().encodeToString(bytes));
        }

        public byte[] bytes() {
            return Base64.getDecoder().decode(base64);
        }
    }

    public Payload {
        attachments = attachments == null ? List.of() : List.copyOf(attachments);
    }

    public Payload(String envelope) {
        this(envelope, List.of());
    }
}
