package jsonload.reading.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** A path from the row ({@code $}) or from the document around it ({@code ^}). */
public record JsonPath(String text, boolean fromDocument, List<Step> steps) {
    public static final JsonPath WHOLE = new JsonPath("$", false, List.of());

    public static JsonPath parse(String text) {
        return new PathParser(text.strip()).parse();
    }

    /** The path of these steps, in the one spelling that this gives them. Tables hold that spelling. */
    public static JsonPath of(boolean fromDocument, List<Step> steps) {
        StringBuilder text = new StringBuilder(fromDocument ? "^" : "$");
        for (Step step : steps) {
            text.append(
                    switch (step) {
                        case Step.Key(String name) -> name.matches("\\w+") ? "." + name : ".\"" + escaped(name) + '"';
                        case Step.Index(int index) -> "[" + index + "]";
                        case Step.Each each -> "[*]";
                        case Step.Members members -> ".*";
                    });
        }
        return new JsonPath(text.toString(), fromDocument, List.copyOf(steps));
    }

    private static String escaped(String key) {
        return withEscapes(key.replace("\\", "\\\\").replace("\"", "\\\""), Character::isISOControl);
    }

    /** Writes some characters of a quoted key by their numbers. */
    public static String withEscapes(String text, IntPredicate isEscaped) {
        StringBuilder escaped = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (isEscaped.test(c)) {
                Character.toString(c)
                        .chars()
                        .forEach(unit ->
                                escaped.append("\\u").append(HexFormat.of().toHexDigits((char) unit)));
            } else {
                escaped.appendCodePoint(c);
            }
        });
        return escaped.toString();
    }

    /** Reads a path to a value of a row. */
    public static JsonPath parseForRow(String text) {
        JsonPath path = parse(text);
        if (!path.fromDocument && path.steps.contains(new Step.Members())) {
            throw new IllegalArgumentException(text + " has a wildcard for keys (.*), which only JSON Root takes");
        }
        return path;
    }

    /** Reads JSON Root. */
    public static JsonPath parseRoot(String text) {
        JsonPath root = parse(text);
        if (root.fromDocument) {
            throw new IllegalArgumentException(text + " must start with $");
        }
        if (root.steps.stream().anyMatch(step -> step instanceof Step.Index(int index) && index < 0)) {
            throw new IllegalArgumentException(text + " has a negative index, which cannot be streamed");
        }
        return root;
    }

    /** Reads JSON Paths: a JSON array of paths, or one bare path. */
    public static List<JsonPath> parseList(String text) {
        if (!text.strip().startsWith("[")) {
            String[] parts = text.strip().split(",\\s*(?=[$^][.\\[])");
            if (parts.length > 1) {
                throw new IllegalArgumentException("several paths are written as a JSON array: "
                        + Stream.of(parts)
                                .map(part ->
                                        new JsonOutput().string(part.strip()).toString())
                                .toList());
            }
            return List.of(parseForRow(text));
        }
        byte[] bytes = text.strip().getBytes(UTF_8);
        List<JsonPath> paths = new ArrayList<>();
        try (RowParser parser = Syntax.STRICT.newParser()) {
            parser.open(bytes, 0, bytes.length);
            while (parser.next()) {
                if (parser.token() != TokenType.STRING) {
                    throw notAList(parser.tokenStart() + 1);
                }
                paths.add(parseForRow(parser.tokenText()));
            }
            if (parser.end() < bytes.length || paths.isEmpty()) {
                throw notAList(parser.end());
            }
        } catch (MalformedJson e) {
            throw notAList(e.reach());
        }
        return paths;
    }

    private static IllegalArgumentException notAList(int position) {
        return new IllegalArgumentException(
                "expected a JSON array of quoted paths, such as [\"$.id\", \"$.city\"], at position " + position);
    }

    public @Nullable String lastKey() {
        for (Step step : steps.reversed()) {
            if (step instanceof Step.Key(String name)) {
                return name;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return text;
    }
}
