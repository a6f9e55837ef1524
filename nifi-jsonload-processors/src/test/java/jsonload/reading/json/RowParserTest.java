package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;

/** Compares the parser, with and without its fast path, with Jackson as it comes. */
class RowParserTest {
    private static final String INVALID = "invalid";
    private static final List<String> SPLINTERS = List.of(
            "{",
            "}",
            "[",
            "]",
            ",",
            ":",
            "\"",
            "'",
            "\\",
            "\\u00e9",
            "\\ud83d\\ude00",
            "\\u12",
            "\\x",
            " ",
            "\n",
            "\t",
            "\0",
            "0",
            "00",
            "-",
            ".",
            "e",
            "E+9",
            "1.5",
            "12345678",
            "+",
            "true",
            "nul",
            "NaN",
            "/*c*/",
            "\u00c3\u00a9",
            "\u00c3",
            "\u00c0\u0080",
            "\u00e0\u0080\u0080",
            "\u00ed\u00a0\u0080",
            "\u00f4\u0090\u0080\u0080",
            "\u00f0\u009f\u0098\u0080",
            "\u0080",
            "\u00ff",
            "\u007f");

    private final Random random = new Random(Long.getLong("seed", 1));

    @ParameterizedTest
    @CsvSource({"STRICT,true", "LENIENT,true", "STRICT,false", "LENIENT,false"})
    void givesTheTokensAndVerdictsOfPlainJackson(Syntax syntax, boolean followsShapes) {
        JsonFactoryBuilder builder = JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION);
        syntax.features.forEach(builder::enable);
        JsonFactory plain = builder.build();

        int invalid = 0;
        try (RowParser parser = new Parsers(syntax, followsShapes, 0).lend().parser()) {
            for (int i = 0; i < 40_000; i++) {
                byte[] text = sample();
                String expected = tokens(plain, text);
                String shown = new String(text, ISO_8859_1);
                assertEquals(
                        expected, attempt(() -> tokens(parser.open(text, 0, text.length)) + parser.position()), shown);
                assertEquals(
                        expected.replaceFirst("(?s).*\\|", ""),
                        attempt(() -> "" + parser.open(text, 0, text.length).skipValue()),
                        shown);
                invalid += expected.equals(INVALID) ? 1 : 0;
            }
        }
        assertTrue(invalid > 10_000 && invalid < 30_000, invalid + " texts were invalid");
    }

    private byte[] sample() {
        JsonNode row = RandomJson.object(random, 3);
        byte[] bytes = (random.nextInt(4) == 0 ? row.toPrettyString() : row.toString()).getBytes(UTF_8);
        StringBuilder text = new StringBuilder(new String(bytes, ISO_8859_1));
        for (int harms = random.nextInt(3); harms > 0; harms--) {
            int at = 1 + random.nextInt(text.length());
            text.replace(at, at + random.nextInt(2), SPLINTERS.get(random.nextInt(SPLINTERS.size())));
        }
        return text.append(" ".repeat(random.nextInt(10))).toString().getBytes(ISO_8859_1);
    }

    private static String attempt(Supplier<String> reading) {
        try {
            return reading.get();
        } catch (MalformedJson e) {
            return INVALID;
        }
    }

    private static String tokens(JsonFactory factory, byte[] text) {
        StringBuilder tokens = new StringBuilder();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            do {
                JsonToken token = parser.nextToken();
                tokens.append(token.isNumeric() ? parser.getDoubleValue() + "=" : "")
                        .append(parser.getString())
                        .append('|');
            } while (!parser.streamReadContext().inRoot());
            return tokens.append(parser.currentLocation().getByteOffset()).toString();
        } catch (JacksonException e) {
            return INVALID;
        }
    }

    private static String tokens(RowParser parser) {
        TokenType token = parser.token();
        if (!token.isContainer()) {
            return (token.isNumber() ? parser.number().toDouble() + "=" : "") + parser.tokenText() + "|";
        }
        StringBuilder tokens = new StringBuilder(token == TokenType.OBJECT ? "{|" : "[|");
        while (parser.next()) {
            tokens.append(token == TokenType.OBJECT ? parser.key() + "|" : "").append(tokens(parser));
        }
        return tokens.append(token == TokenType.OBJECT ? "}|" : "]|").toString();
    }

    @Test
    void sortsErrors() {
        Map.of(
                        "{'a':[1,",
                        "END_OF_TEXT",
                        "{'a':'x",
                        "END_OF_TEXT",
                        "[".repeat(300),
                        "TOO_DEEP",
                        "[" + "1".repeat(1001) + "]",
                        "LONG_NUMBER",
                        "{'\\ud800':1}",
                        "LONE_SURROGATE",
                        "{'a':surrogate}",
                        "SYNTAX")
                .forEach((text, problem) -> {
                    byte[] bytes = Trial.json(text).getBytes(UTF_8);
                    try (RowParser parser = Syntax.STRICT.newParser()) {
                        assertEquals(
                                problem,
                                assertThrows(
                                                MalformedJson.class,
                                                () -> parser.open(bytes, 0, bytes.length)
                                                        .skipValue())
                                        .problem()
                                        .name(),
                                text);
                    }
                });
    }
}
