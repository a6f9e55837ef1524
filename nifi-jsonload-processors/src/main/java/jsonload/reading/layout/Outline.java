package jsonload.reading.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** The place of a value in a text, with the values inside it. The text may be cut off or damaged. */
public final class Outline {
    private final TokenType type;
    private final String key;
    private final int start;
    private final List<Outline> children = new ArrayList<>(0);
    private int end;
    private boolean whole;
    private boolean cutOff;

    private Outline(TokenType type, String key, int start, int end) {
        this.type = type;
        this.key = key;
        this.start = start;
        this.end = end;
    }

    /** Reads the value that a range starts with, down to a depth. Null when it starts with none. */
    public static @Nullable Outline read(RowParser parser, byte[] text, int from, int to, int depth) {
        Outline top = new Outline(TokenType.ARRAY, "", from, to);
        try {
            top.readChild("", parser.openUnchecked(text, from, to), depth);
        } catch (MalformedJson e) {
            // The values that were open keep what they have so far.
            top.children.forEach(value -> value.cutOff = e.problem() == MalformedJson.Problem.END_OF_TEXT);
        }
        return top.children.isEmpty() ? null : top.children.getFirst();
    }

    private void readChild(String childKey, RowParser parser, int depth) {
        Outline child = new Outline(parser.token(), childKey, parser.tokenStart(), end);
        children.add(child);
        if (!child.type.isContainer() || depth == 0) {
            parser.skipValue();
        } else {
            while (parser.next()) {
                child.readChild(child.type == TokenType.OBJECT ? parser.key() : "", parser, depth - 1);
            }
        }
        child.end = parser.position();
        child.whole = true;
    }

    public TokenType type() {
        return type;
    }

    /** It is empty unless the value is a member of an object. */
    public String key() {
        return key;
    }

    public int start() {
        return start;
    }

    /** A value that is not whole takes the rest of the text. */
    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    /** It is false when the text ends or is damaged inside the value. */
    public boolean isWhole() {
        return whole;
    }

    /** For a value that has been read first, whether the end of the text is all that is wrong with it. */
    public boolean isCutOff() {
        return cutOff;
    }

    public List<Outline> children() {
        return children;
    }

    /** Whether it has children, and they are all of some kinds. */
    public boolean holds(Predicate<TokenType> kind) {
        return !children.isEmpty() && children.stream().allMatch(child -> kind.test(child.type));
    }
}
