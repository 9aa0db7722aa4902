package sjms.adapter;

import java.util.Map;

/**
 * A party's inputs for one case. Those from {@code payload} on are for a client only, and those after it are null or
 * false unless the adapter claims their feature.
 *
 * @param address a {@code jms:} URI; empty when there is a WSDL
 * @param wsdl null unless the adapter claims a WSDL feature and the case has one
 * @param settings the environment, by the names of the URI parameters, and {@code soapAction}
 * @param soapVersion {@code 1.1} or {@code 1.2}
 * @param type {@code bytes} or {@code text}
 */
public record Job(
        String address,
        Wsdl wsdl,
        Map<String, String> settings,
        boolean oneWay,
        String soapVersion,
        Payload payload,
        String type,
        String charset,
        boolean gzip,
        String correlationId) {}
