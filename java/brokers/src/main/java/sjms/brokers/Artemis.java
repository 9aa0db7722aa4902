package sjms.brokers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;

/** Artemis, with its own defaults wherever they bear on what becomes of a message. */
final class Artemis implements ActiveMQSecurityManager {
    private static final String GUEST = "guest";

    static void start(String url, String tlsUrl) throws Exception {
        writeKeyStore();
        var configuration = new ConfigurationImpl()
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                // A disk that others have filled is no reason to block.
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("plain", url + "?protocols=AMQP,CORE")
                .addAcceptorConfiguration(
                        "tls", tlsUrl + "?protocols=AMQP;sslEnabled=true;keyStorePath=server.p12;keyStorePassword=" + GUEST);
        // These stand for the queues of a broker that makes none on demand.
        configuration.addAddressSetting("fixed.#", new AddressSettings().setAutoCreateQueues(false).setAutoCreateAddresses(false));
        for (int number = 1; number <= 4; number++) {
            configuration.addQueueConfiguration(QueueConfiguration.of("fixed." + number).setRoutingType(RoutingType.ANYCAST));
        }
        new EmbeddedActiveMQ().setConfiguration(configuration).setSecurityManager(new Artemis()).start();
    }

    /** From {@code server.pem} and {@code server.key}. */
    private static void writeKeyStore() throws Exception {
        var der = Base64.getMimeDecoder().decode(Files.readString(Path.of("server.key")).replaceAll("-----.*-----", ""));
        var key = KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(der));
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (var in = Files.newInputStream(Path.of("server.pem"));
                var out = Files.newOutputStream(Path.of("server.p12"))) {
            Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(in)};
            store.setKeyEntry("server", key, GUEST.toCharArray(), chain);
            store.store(out, GUEST.toCharArray());
        }
    }

    @Override
    public boolean validateUser(String user, String password) {
        return GUEST.equals(user) && GUEST.equals(password);
    }

    @Override
    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
        return validateUser(user, password);
    }
}
