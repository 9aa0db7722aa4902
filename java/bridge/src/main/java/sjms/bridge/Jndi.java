package sjms.bridge;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;

/** The vendor's naming service, and the bridge's own keys beside its settings. */
record Jndi(Properties environment) {
    private static final String FACTORY = "bridge.connectionFactory";
    private static final Pattern HOST_AND_PORT = Pattern.compile("://(?:[^/@]*@)?([\\w.-]+:\\d+)");

    static Properties load(Path file) throws IOException {
        var environment = new Properties();
        try {
            // Java would take a byte order mark for a part of the first key, and spaces for a part of a value.
            environment.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not valid UTF-8; save it as UTF-8");
        }
        environment.replaceAll((key, value) -> value.toString().strip());
        if (!environment.containsKey(Context.INITIAL_CONTEXT_FACTORY)) {
            throw new IOException(file + " has no " + Context.INITIAL_CONTEXT_FACTORY);
        }
        return environment;
    }

    Object factory() throws NamingException {
        try {
            return lookup(environment.getProperty(FACTORY, "ConnectionFactory"));
        } catch (NameNotFoundException e) {
            throw new NameNotFoundException(e.getMessage() + "; give the connection factory's name as " + FACTORY);
        }
    }

    Object lookup(String name) throws NamingException {
        try {
            return new InitialContext(environment).lookup(name);
        } catch (NameNotFoundException e) {
            throw new NameNotFoundException("JNDI has no name \"" + name + "\"");
        }
    }

    /** Whether to leave out the one header that is younger than SOAP over JMS. */
    boolean isJms11() {
        return "1.1".equals(environment.getProperty("bridge.jmsVersion"));
    }

    String user() {
        return environment.getProperty("bridge.user");
    }

    String password() {
        return Optional.ofNullable(System.getenv("SJMS_PASSWORD")).orElse(environment.getProperty("bridge.password"));
    }

    /** The broker's host and port, if the URL of a connection factory or of the provider shows them. */
    Optional<String> broker() {
        return environment.stringPropertyNames().stream()
                .filter(key -> key.toLowerCase(Locale.ROOT).startsWith("connectionfactory.") || key.equals(Context.PROVIDER_URL))
                .sorted()
                .flatMap(key -> HOST_AND_PORT.matcher(environment.getProperty(key)).results())
                .map(match -> match.group(1))
                .findFirst();
    }

    /** The same, with a relay in the broker's place. */
    Jndi via(String relay) {
        var changed = new Properties();
        environment.forEach((key, value) -> changed.put(key, value.toString().replace(broker().orElseThrow(), relay)));
        return new Jndi(changed);
    }
}
