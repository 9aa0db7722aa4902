package sjms.cxf;

import jakarta.jws.Oneway;
import jakarta.xml.soap.SOAPException;
import jakarta.xml.soap.SOAPMessage;
import jakarta.xml.ws.Provider;
import jakarta.xml.ws.Service;
import jakarta.xml.ws.ServiceMode;
import jakarta.xml.ws.WebServiceException;
import jakarta.xml.ws.WebServiceProvider;
import jakarta.xml.ws.soap.SOAPFaultException;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.dom.DOMSource;
import org.apache.cxf.BusException;
import org.apache.cxf.binding.soap.Soap11;
import org.apache.cxf.binding.soap.Soap12;
import org.apache.cxf.binding.soap.SoapMessage;
import org.apache.cxf.endpoint.Endpoint;
import org.apache.cxf.endpoint.EndpointException;
import org.apache.cxf.endpoint.Server;
import org.apache.cxf.jaxws.JaxWsServerFactoryBean;
import org.apache.cxf.jaxws.binding.soap.JaxWsSoapBindingConfiguration;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.PhaseInterceptorChain;
import org.apache.cxf.transport.common.gzip.GZIPFeature;
import org.apache.cxf.transport.jms.spec.JMSSpecConstants;
import sjms.adapter.Application;
import sjms.adapter.Job;

/** CXF as a service: a JAX-WS {@code Provider}. */
final class CxfService {
    private CxfService() {}

    static AutoCloseable serve(Job job, Application application) throws Exception {
        try {
            var server = create(job, application);
            server.start();
            return server::destroy;
        } catch (RuntimeException e) {
            throw Errors.classify(e);
        }
    }

    static Server create(Job job, Application application) {
        var factory = new JaxWsServerFactoryBean() {
            // The transport reads the EndpointInfo's properties, which setProperties does not reach in time.
            @Override
            protected Endpoint createEndpoint() throws BusException, EndpointException {
                var endpoint = super.createEndpoint();
                Settings.apply(job, endpoint.getEndpointInfo());
                return endpoint;
            }
        };
        factory.setServiceBean(job.oneWay() ? new OneWay(job, application) : new RequestResponse(job, application));
        if (job.wsdl() == null) {
            bind(factory, job);
        } else {
            factory.setWsdlLocation(job.wsdl().location().toString());
            factory.setServiceName(job.wsdl().serviceName());
            factory.setEndpointName(job.wsdl().portName());
        }
        factory.getFeatures().add(new GZIPFeature());
        factory.setStart(false);
        return factory.create();
    }

    private static void bind(JaxWsServerFactoryBean factory, Job job) {
        factory.setAddress(job.address());
        // Under any other id, CXF makes none of the binding's checks.
        factory.setTransportId(JMSSpecConstants.SOAP_JMS_SPECIFICATION_TRANSPORTID);
        // The version goes here, since naming SOAP 1.2 by its binding id would put HTTP's transport id in the binding.
        var binding = new JaxWsSoapBindingConfiguration(factory.getJaxWsServiceFactory());
        binding.setVersion(job.soapVersion().equals("1.1") ? Soap11.getInstance() : Soap12.getInstance());
        binding.setTransportURI(JMSSpecConstants.SOAP_JMS_SPECIFICATION_TRANSPORTID);
        factory.setBindingConfig(binding);
    }

    private static SOAPMessage answer(Job job, Application application, SOAPMessage request) {
        try {
            // A SOAP 1.2 endpoint of CXF takes SOAP 1.1 too, and the application answers in kind.
            var isSoap11 = Soap11.SOAP_NAMESPACE.equals(request.getSOAPBody().getNamespaceURI());
            var response = Payloads.toSoap(application.deliver(Payloads.fromSoap(request)), isSoap11 ? "1.1" : "1.2");
            if (response.getSOAPBody().hasFault()) {
                throw new SOAPFaultException(response.getSOAPBody().getFault());
            }
            if (Payloads.usesMtom(response)) {
                // For this exchange only: on the endpoint, it would make every response multipart.
                PhaseInterceptorChain.getCurrentMessage().getExchange().put(Message.MTOM_ENABLED, true);
            }
            return response;
        } catch (SOAPException | XMLStreamException e) {
            throw new WebServiceException(e);
        }
    }

    @WebServiceProvider
    @ServiceMode(Service.Mode.MESSAGE)
    public record RequestResponse(Job job, Application application) implements Provider<SOAPMessage> {
        @Override
        public SOAPMessage invoke(SOAPMessage request) {
            return answer(job, application, request);
        }
    }

    /**
     * Takes the Body's element. For a whole message, SAAJ would parse it all before CXF knows that the operation is
     * one-way, and CXF would answer errors that it otherwise meets in silence.
     */
    @WebServiceProvider
    @ServiceMode(Service.Mode.PAYLOAD)
    public record OneWay(Job job, Application application) implements Provider<DOMSource> {
        @Oneway
        @Override
        public DOMSource invoke(DOMSource body) {
            try {
                var request = (SoapMessage) PhaseInterceptorChain.getCurrentMessage();
                answer(job, application, Payloads.assemble(request, body));
                return null;
            } catch (SOAPException e) {
                throw new WebServiceException(e);
            }
        }
    }
}
