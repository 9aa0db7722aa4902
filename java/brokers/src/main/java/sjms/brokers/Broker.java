package sjms.brokers;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.apache.activemq.broker.BrokerService;

/**
 * A broker on loopback that keeps its messages in the working directory, and runs until it is killed. The arguments are
 * {@code artemis} or {@code classic}, a port, and a port for TLS. It writes the file {@code ready} when it is.
 */
public final class Broker {
    private Broker() {}

    public static void main(String[] args) throws Exception {
        var url = "tcp://127.0.0.1:" + args[1];
        if (args[0].equals("artemis")) {
            Artemis.start(url, "tcp://127.0.0.1:" + args[2]);
        } else {
            var broker = new BrokerService();
            broker.setUseJmx(false);
            broker.setDataDirectoryFile(new File("data"));
            broker.addConnector(url);
            broker.start();
        }
        Files.writeString(Path.of("ready"), "");
        new CountDownLatch(1).await();
    }
}
