package jsonload.reading.path;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.reading.json.Syntax;

/** Reads the text of one path. */
final class PathParser {
    private static final Pattern INDEX = Pattern.compile("-?\\d{1,9}");

    private static final Pattern LAST = Pattern.compile("last(?:\\s*-\\s*(\\d{1,9}))?", Pattern.CASE_INSENSITIVE);

    private static final Pattern CHARACTER_NUMBER = Pattern.compile("u\\p{XDigit}{4}");

    private final String text;
    private int position = 1;

    PathParser(String text) {
        this.text = text;
    }

    JsonPath parse() {
        if (!text.startsWith("$") && !text.startsWith("^")) {
            position = 0;
            throw error("a path starts with $ or ^");
        }
        List<Step> steps = new ArrayList<>();
        if (text.substring(1).equals(".") || text.startsWith(".[", 1)) {
            position++;
        }
        while (position < text.length()) {
            if (steps.size() == Syntax.MAX_DEPTH) {
                throw error("a path has at most " + Syntax.MAX_DEPTH + " steps");
            }
            steps.add(take('.') ? key() : bracket());
        }
        return new JsonPath(text, text.startsWith("^"), List.copyOf(steps));
    }

    private Step key() {
        if (peek() == '.') {
            throw error("recursive descent (..) is not supported");
        }
        if (peek() == '"') {
            return quoted();
        }
        int start = position;
        while (position < text.length() && ".[]\"".indexOf(peek()) < 0) {
            position++;
        }
        String name = text.substring(start, position);
        if (name.isEmpty()) {
            throw error("expected a key");
        }
        return name.equals("*") ? new Step.Members() : new Step.Key(name);
    }

    private Step bracket() {
        if (!take('[')) {
            throw error("expected . or [");
        }
        Step step = peek() == '\'' || peek() == '"' ? quoted() : subscript();
        if (!take(']')) {
            throw error("expected ]");
        }
        return step;
    }

    private Step subscript() {
        int close = text.indexOf(']', position);
        String inside = text.substring(position, close < 0 ? text.length() : close);
        String subscript = inside.strip();
        Matcher last = LAST.matcher(subscript);
        if (last.matches()) {
            position += inside.length();
            return new Step.Index(-1 - (last.group(1) == null ? 0 : Integer.parseInt(last.group(1))));
        } else if (subscript.startsWith("?") || subscript.startsWith("(")) {
            throw error("filters are not supported; use Where");
        } else if (subscript.contains(":")) {
            throw error("slices are not supported");
        } else if (!subscript.equals("*") && !INDEX.matcher(subscript).matches()) {
            throw error("expected an index, * or a quoted key");
        }
        position += inside.length();
        return subscript.equals("*") ? new Step.Each() : new Step.Index(Integer.parseInt(subscript));
    }

    private Step quoted() {
        char quote = text.charAt(position++);
        StringBuilder name = new StringBuilder();
        while (!take(quote)) {
            if (take('\\')
                    && CHARACTER_NUMBER
                            .matcher(text)
                            .region(position, text.length())
                            .lookingAt()) {
                name.append((char) HexFormat.fromHexDigits(text, position + 1, position + 5));
                position += 5;
                continue;
            } else if (position == text.length()) {
                throw error("expected a closing " + quote);
            }
            name.append(text.charAt(position++));
        }
        return new Step.Key(name.toString());
    }

    private int peek() {
        return position < text.length() ? text.charAt(position) : -1;
    }

    private boolean take(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private IllegalArgumentException error(String reason) {
        return new IllegalArgumentException("%s, at position %s of %s".formatted(reason, position + 1, text));
    }
}
