package sjms.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import sjms.provider.NullConnectionFactory;

/** Plays the harness, line by line. */
class AdapterTest {
    private static final String INPUTS = "case: 'c', address: 'jms:queue:q', settings: {}, soapVersion: '1.1'";
    private static final String CALL = "{op: 'call', " + INPUTS + ", payload: {envelope: '<å/>'}, type: null, new: 1}";

    private Writer toAdapter;
    private BufferedReader fromAdapter;
    private FutureTask<Void> running;

    private JsonObject start(Adapter adapter) throws IOException {
        var in = Pipe.open();
        var out = Pipe.open();
        toAdapter = Channels.newWriter(in.sink(), UTF_8);
        fromAdapter = new BufferedReader(Channels.newReader(out.source(), UTF_8));
        running = new FutureTask<>(() -> {
            try (var stream = Channels.newOutputStream(out.sink())) {
                adapter.run(Channels.newInputStream(in.source()), stream);
            }
            return null;
        });
        new Thread(running).start();
        return next();
    }

    private void startClient(Client client) throws IOException {
        start(new Adapter("mine", "1").client(client));
        say(CALL);
    }

    @AfterEach
    void endsWithItsInputAndWritesNothingMore() throws Exception {
        toAdapter.close();
        running.get();
        assertNull(fromAdapter.readLine());
    }

    private static JsonObject json(String text) {
        return JsonParser.parseString(text).getAsJsonObject();
    }

    private static Session session() throws JMSException {
        var connection = new NullConnectionFactory().createConnection();
        connection.start();
        return connection.createSession();
    }

    private void say(String line) throws IOException {
        toAdapter.write(json(line) + "\n");
        toAdapter.flush();
    }

    private JsonObject next() throws IOException {
        return json(fromAdapter.readLine());
    }

    private JsonObject expect(String op) throws IOException {
        var line = next();
        assertEquals(op, line.get("op").getAsString(), line::toString);
        return line;
    }

    private void reply(JsonObject request, String rest) throws IOException {
        say("{op: 'reply', case: 'c', id: " + request.get("id") + ", " + rest + "}");
    }

    @Test
    void helloNamesOnlyTheRolesTaken() throws IOException {
        assertEquals(
                json("""
                        {op: 'hello', protocol: 1, name: 'mine', version: '1', roles: ['client'], features: ['gzip'],
                         jndi: {factory: 'sjms.provider.NullContextFactory', url: 'vm://sjms'}}"""),
                start(new Adapter("mine", "1").features("gzip").client(Job::payload)));
    }

    @Test
    void aResponseIsThePayloadOfDone() throws IOException {
        startClient(Job::payload);
        assertEquals(json("{op: 'done', case: 'c', payload: {envelope: '<å/>', attachments: []}}"), next());
    }

    @Test
    void aWsdlAndItsImportsAreFilesForTheLengthOfTheJob() throws IOException {
        var given = new CompletableFuture<Wsdl>();
        start(new Adapter("mine", "1").client(job -> {
            given.complete(job.wsdl());
            return new Payload(Files.readString(Path.of(job.wsdl().location().toURI()).resolveSibling("b/c d.wsdl")));
        }));
        say("{op: 'call', " + INPUTS + ", wsdl: {file: 'a.wsdl', files: {'a.wsdl': '', 'b/c d.wsdl': 'PGMvPg=='},"
                + " namespace: 'urn:n', service: 'S', port: 'P', operation: 'o'}}");
        assertEquals("<c/>", expect("done").getAsJsonObject("payload").get("envelope").getAsString());
        assertEquals("{urn:n}S {urn:n}P", given.join().serviceName() + " " + given.join().portName());
        assertTrue(Files.notExists(Path.of(given.join().location().getPath()).getParent()));
    }

    @Test
    void aRefusalASilenceAndACrashAreToldApart() throws IOException {
        var thrown = List.of(
                        new RefusedException("no", "sub"), new NoResponseException("late"), new Exception("bug"))
                .iterator();
        startClient(job -> {
            throw thrown.next();
        });
        assertEquals(json("{kind: 'refused', reason: 'no', subcode: 'sub'}"), next().get("error"));
        say(CALL);
        assertEquals(json("{kind: 'no-response', reason: 'late'}"), next().get("error"));
        say(CALL);
        assertEquals(json("{kind: 'failed', reason: 'java.lang.Exception: bug'}"), next().get("error"));
    }

    @Test
    void unknownRepliesAreIgnoredAndErrorsBecomeExceptions() throws Exception {
        var thrown = new CompletableFuture<JMSException>();
        startClient(job -> {
            thrown.complete(assertThrows(JMSException.class, session()::createTemporaryQueue));
            return null;
        });
        var create = expect("create");
        say("{op: 'reply', case: 'c', id: 999, value: 'temp-queue://stale'}");
        reply(create, "error: {kind: 'no-such-destination', reason: 'gone'}");
        assertEquals(json("{op: 'done', case: 'c'}"), next());
        assertEquals("gone", assertInstanceOf(InvalidDestinationException.class, thrown.get()).getMessage());
    }

    @Test
    void nothingIsAskedAfterDone() throws Exception {
        var leaked = new CompletableFuture<Session>();
        startClient(job -> {
            leaked.complete(session());
            return null;
        });
        expect("done");
        assertThrows(JMSException.class, leaked.get()::createTemporaryQueue);
    }

    @Test
    void aServiceIsDoneOnlyWhenItsListenerHasReturned() throws Exception {
        var answer = new CompletableFuture<Payload>();
        var closed = new CompletableFuture<Void>();
        start(new Adapter("mine", "1").service((job, application) -> {
            var session = session();
            session.createConsumer(session.createQueue("q"))
                    .setMessageListener(message -> answer.complete(application.deliver(new Payload("<in/>"))));
            return () -> closed.complete(null);
        }));
        say("{op: 'serve', " + INPUTS + "}");
        reply(expect("subscribe"), "value: null");
        reply(expect("receive"), "value: {type: 'message'}");
        var one = next();
        var other = next();
        var deliver = one.has("payload") ? one : other;
        reply(deliver == one ? other : one, "value: null");
        assertEquals("<in/>", deliver.getAsJsonObject("payload").get("envelope").getAsString());
        reply(deliver, "value: {envelope: '<out/>'}");
        assertEquals(json("{op: 'done', case: 'c'}"), next());
        assertEquals(new Payload("<out/>"), answer.getNow(null));
        assertTrue(closed.isDone());
    }
}
