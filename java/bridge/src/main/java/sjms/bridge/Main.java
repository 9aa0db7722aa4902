package sjms.bridge;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import javax.naming.NameNotFoundException;

/** Drives a vendor's JMS provider, from the jars on the class path and a JNDI file. The argument is that file. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.setOut(System.err);
        try {
            var environment = Jndi.load(Path.of(args[0]));
            // The build makes a twin of this package for the older API.
            var isJavax = Class.forName("javax.jms.ConnectionFactory").isInstance(new Jndi(environment).factory());
            Class.forName(isJavax ? "sjms.javax.bridge.Bridge" : "sjms.bridge.Bridge")
                    .getMethod("run", Properties.class, InputStream.class, OutputStream.class)
                    .invoke(null, environment, System.in, new FileOutputStream(FileDescriptor.out));
        } catch (Exception | LinkageError e) {
            System.err.println(explain(e));
            System.exit(1);
        }
        // A vendor's threads may not be daemons.
        System.exit(0);
    }

    /** Names a missing class or JNDI name, or else gives each cause. */
    static String explain(Throwable thrown) {
        var causes = Stream.iterate(thrown, cause -> cause != null, Throwable::getCause).limit(10).toList();
        for (var cause : causes) {
            if (cause instanceof ClassNotFoundException || cause instanceof NoClassDefFoundError) {
                return "the class " + cause.getMessage() + " is not in the jars that were given";
            }
            if (cause instanceof NameNotFoundException || cause instanceof Messages.Unwritable) {
                return cause.getMessage();
            }
        }
        return String.join(", caused by ", causes.stream().map(Throwable::toString).distinct().toList());
    }
}
