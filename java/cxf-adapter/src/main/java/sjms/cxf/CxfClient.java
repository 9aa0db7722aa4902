package sjms.cxf;

import jakarta.xml.soap.SOAPMessage;
import jakarta.xml.ws.BindingProvider;
import jakarta.xml.ws.Service;
import jakarta.xml.ws.WebServiceException;
import jakarta.xml.ws.handler.MessageContext;
import jakarta.xml.ws.soap.SOAPBinding;
import jakarta.xml.ws.soap.SOAPFaultException;
import javax.xml.namespace.QName;
import org.apache.cxf.endpoint.ClientImpl;
import org.apache.cxf.jaxws.DispatchImpl;
import org.apache.cxf.transport.common.gzip.GZIPFeature;
import org.apache.cxf.transport.common.gzip.GZIPInInterceptor;
import org.apache.cxf.transport.jms.JMSConstants;
import org.apache.cxf.transport.jms.JMSMessageHeadersType;
import sjms.adapter.Job;
import sjms.adapter.Payload;
import sjms.adapter.Wsdl;

/** CXF as a client: a JAX-WS {@code Dispatch} of whole messages. */
final class CxfClient {
    private static final String NAMESPACE = "urn:sjms:cxf";

    // CXF sleeps a second more after it; the sum is under the harness's time-out, so it is CXF that gives up.
    private static final String TIME_OUT_MILLIS = "2500";

    private CxfClient() {}

    static Payload call(Job job) throws Exception {
        var request = Payloads.toSoap(job.payload(), job.soapVersion());
        if (job.charset() != null) {
            request.setProperty(SOAPMessage.CHARACTER_SET_ENCODING, job.charset());
        }
        DispatchImpl<SOAPMessage> dispatch;
        try {
            dispatch = dispatch(job);
        } catch (RuntimeException e) {
            throw Errors.classify(e);
        }
        ((SOAPBinding) dispatch.getBinding()).setMTOMEnabled(Payloads.usesMtom(request));
        var faults = new FaultWatcher();
        dispatch.getClient().getInFaultInterceptors().add(faults);
        try (dispatch) {
            if (job.oneWay()) {
                dispatch.invokeOneWay(request);
                return null;
            }
            var response = dispatch.invoke(request);
            return response == null ? null : Payloads.fromSoap(response);
        } catch (WebServiceException e) {
            if (faults.sawOne() && e instanceof SOAPFaultException fault) {
                return Payloads.fromFault(fault.getFault());
            }
            throw Errors.classify(e);
        }
    }

    static DispatchImpl<SOAPMessage> dispatch(Job job) {
        var wsdl = job.wsdl() != null
                ? job.wsdl()
                : new Wsdl(CxfClient.class.getResource("client.wsdl"), NAMESPACE, "Service", "Soap" + job.soapVersion(), null);
        var dispatch = (DispatchImpl<SOAPMessage>) Service.create(wsdl.location(), wsdl.serviceName())
                .createDispatch(wsdl.portName(), SOAPMessage.class, Service.Mode.MESSAGE);
        var client = dispatch.getClient();

        var endpoint = client.getEndpoint().getEndpointInfo();
        Settings.apply(job, endpoint);
        endpoint.setProperty("jms.receiveTimeout", TIME_OUT_MILLIS);
        if (job.type() != null) {
            endpoint.setProperty("jms.messageType", job.type().equals("text") ? "text" : "byte");
        }

        if (job.gzip()) {
            var gzip = new GZIPFeature();
            gzip.setThreshold(0);
            gzip.setForce(true);
            gzip.initialize(client, client.getBus());
        } else {
            // The whole feature would also advertise gzip in every request.
            client.getInInterceptors().add(new GZIPInInterceptor());
        }

        var context = dispatch.getRequestContext();
        if (job.wsdl() == null) {
            context.put(BindingProvider.ENDPOINT_ADDRESS_PROPERTY, job.address());
        } else {
            var portType = endpoint.getInterface().getName();
            context.put(MessageContext.WSDL_OPERATION, new QName(portType.getNamespaceURI(), wsdl.operation()));
        }
        context.put(ClientImpl.SYNC_TIMEOUT, TIME_OUT_MILLIS);
        if (job.settings().containsKey(Settings.ACTION)) {
            context.put(BindingProvider.SOAPACTION_USE_PROPERTY, true);
            context.put(BindingProvider.SOAPACTION_URI_PROPERTY, job.settings().get(Settings.ACTION));
        }
        if (job.correlationId() != null) {
            var headers = new JMSMessageHeadersType();
            headers.setJMSCorrelationID(job.correlationId());
            context.put(JMSConstants.JMS_CLIENT_REQUEST_HEADERS, headers);
        }
        return dispatch;
    }
}
