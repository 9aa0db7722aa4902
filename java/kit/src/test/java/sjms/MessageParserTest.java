package sjms;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class MessageParserTest {
    private static final String CASE = "headers/priority-from-uri";

    private static MessageParser parser;
    private static Connection connection;
    private static Session session;

    @BeforeAll
    static void start() throws JMSException {
        parser = new MessageParser();
        connection = Vendor.factory().createConnection();
        session = connection.createSession();
    }

    @AfterAll
    static void stop() throws JMSException {
        parser.close();
        connection.close();
    }

    private static Message request(int priority) throws JMSException {
        Message message = Vendor.soap(session, "hello");
        message.setJMSReplyTo(session.createTemporaryQueue());
        session.createProducer(session.createQueue("orders.in")).send(message, DeliveryMode.PERSISTENT, priority, 0);
        return message;
    }

    private static List<String> rules(Result result) {
        return result.findings().stream().map(Result.Finding::rule).toList();
    }

    private static void assertRefused(String reason, Executable question) {
        String message = assertThrows(SjmsException.class, question).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void aConformingMessageIsDescribed() throws JMSException {
        Result result = parser.parse(request(4), Context.request());
        result.assertPassed();
        assertEquals(List.of(), result.findings());
        assertTrue(result.sjmsmdl().contains("<JMSDestination>queue://orders.in</JMSDestination>"), result.sjmsmdl());
    }

    @Test
    void aBrokenMessageNamesItsRule() throws JMSException {
        Message message = Vendor.soap(session, "hello");
        message.setStringProperty("SOAPJMS_bindingVersion", "2.0");
        Result result = parser.parse(message, Context.oneWay());
        assertEquals(false, result.conforms());
        assertEquals(List.of("binding-version"), rules(result));
        assertEquals("unrecognizedBindingVersion", result.findings().get(0).subcode());
        String report = assertThrows(AssertionError.class, result::assertPassed).getMessage();
        assertTrue(report.contains("error binding-version"), report);
    }

    @Test
    void aBodyThatWasNotReadDoesNotPass() {
        assertFalse(new Result("", null, List.of(), null).passed());
    }

    @Test
    void anUnsentMessageIsNotBlamedForItsStamps() throws JMSException {
        Context context = Context.oneWay().uri("jms:jndi:orders?priority=8&deliveryMode=PERSISTENT&timeToLive=5000");
        assertEquals(List.of(), rules(parser.parse(Vendor.soap(session, "hello"), context)));
    }

    @Test
    void aCaseMatchesOrDiffers() throws JMSException {
        parser.matchCase(request(8), Context.request(), CASE).assertPassed();

        Result result = parser.matchCase(request(4), Context.request(), CASE);
        assertFalse(result.passed());
        assertEquals(List.of(new Result.Difference("JMSPriority", "int 8", "int 4", 4)), result.differences());
    }

    @Test
    void aDescriptionMatchesOrDiffers() throws JMSException {
        String expected = "<request><headers><JMSPriority>8</JMSPriority></headers></request>";
        parser.match(request(8), Context.request(), expected).assertPassed();
        assertEquals(1, parser.match(request(4), Context.request(), expected).differences().size());
    }

    @Test
    void eachKeyOfTheContextReachesItsRule() throws JMSException {
        Message message = request(4);
        Context base = Context.request().uri("jms:jndi:orders");
        Map<Context, List<String>> broken = Map.of(
                base, List.of(),
                base.uri("jms:jndi:orders?priority=8"), List.of("priority-header"),
                base.environment("soapAction", "urn:a"), List.of("soap-action-present"),
                base.wsdl(Context.Wsdl.BINDING, "priority", 8), List.of("priority-header"),
                base.uri("jms:jndi:orders?priority=4").environment("priority", 8), List.of(),
                base.uri("jms:jndi:orders?priority=4").environment("priority", 8).wsdl(), List.of("priority-header"),
                base.jndiBinding("orders", "queue://other"), List.of("destination"),
                base.environment("jndiURL", "a").jndiEnvironment(Map.of()), List.of("jndi-environment"),
                base.send(DeliveryMode.PERSISTENT, 4, 0), List.of(),
                base.send(DeliveryMode.PERSISTENT, 5, 0), List.of("send-stamps", "default-headers"));
        broken.forEach((context, rules) -> assertEquals(rules, rules(parser.parse(message, context))));
    }

    @Test
    void aResponseIsHeldToItsRequest() throws JMSException {
        Message request = request(4);
        Message response = Vendor.soap(session, "hello");
        response.setJMSCorrelationID(request.getJMSMessageID());
        parser.parse(response, Context.responseTo(request)).assertPassed();
        response.setJMSCorrelationID("ID:other");
        assertEquals(List.of("response-correlation"), rules(parser.parse(response, Context.responseTo(request))));
    }

    @Test
    void aBadQuestionCostsOnlyItself() throws JMSException {
        Message message = request(4);
        assertRefused("no/such-case", () -> parser.matchCase(message, Context.request(), "no/such-case"));
        assertRefused("priorty", () -> parser.parse(message, Context.request().environment("priorty", 1)));
        parser.parse(message, Context.request()).assertPassed();
    }

    @Test
    void eachThreadGetsItsOwnAnswer() throws Exception {
        var questions = new ArrayList<Callable<Boolean>>();
        for (int i = 0; i < 200; i++) {
            String text = "é€😀 " + i + ".";
            Message message = Vendor.soap(session, text);
            questions.add(() -> parser.parse(message, Context.oneWay()).sjmsmdl().contains(text));
        }
        var threads = Executors.newFixedThreadPool(4);
        try {
            for (var answer : threads.invokeAll(questions)) assertTrue(answer.get());
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void anAnswerThatIsNotJsonClosesTheParser(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("other"), "#!/bin/sh\nwhile read line; do echo hello; done\n");
        assertTrue(program.toFile().setExecutable(true));
        Message message = request(4);
        try (var other = new MessageParser(program.toString())) {
            assertRefused("did not answer in JSON", () -> other.parse(message, Context.request()));
            assertRefused("closed", () -> other.parse(message, Context.request()));
        }
    }

    @Test
    void aMissingDeadOrClosedProgramIsNamed(@TempDir Path empty) throws JMSException {
        Message message = request(4);
        assertRefused("sjms.command", () -> new MessageParser(empty.resolve("sjms").toString()));

        var dead = new MessageParser("false");
        assertRefused("exit code 1", () -> dead.parse(message, Context.request()));

        var closed = new MessageParser();
        closed.close();
        assertRefused("closed", () -> closed.parse(message, Context.request()));
    }
}
