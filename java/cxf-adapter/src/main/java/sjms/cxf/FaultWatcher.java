package sjms.cxf;

import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;

/**
 * Notes that CXF read a fault from the wire, and changes nothing. A {@code Dispatch} throws the same exception for
 * that as for a local error, but only the former passes along the inbound fault chain.
 */
final class FaultWatcher extends AbstractPhaseInterceptor<Message> {
    private volatile boolean sawOne;

    FaultWatcher() {
        super(Phase.POST_UNMARSHAL);
    }

    @Override
    public void handleMessage(Message message) {
        sawOne = true;
    }

    boolean sawOne() {
        return sawOne;
    }
}
