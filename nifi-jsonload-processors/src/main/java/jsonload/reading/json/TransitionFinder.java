package jsonload.reading.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the text between two tokens where no learnt transition matches, and has the shape learn it. */
final class TransitionFinder {

    private final Shape shape;
    private final Tokens tokens;
    private final Place root;

    /** The point before a whole value. */
    final Point start = new Point(null, false, null);

    /** For the keys and the elements at each depth. */
    private @Nullable Place[] spares = {};

    /** The index of the next byte to read, and so the place at which text was not accepted. */
    int position;

    private int traits;

    /** The range of the key that was read last. */
    private int keyStart;

    private int keyEnd;

    TransitionFinder(Shape shape, Tokens tokens) {
        this.shape = shape;
        this.tokens = tokens;
        this.root = shape.newRoot();
    }

    /** The transition from a point at an index. It is valid until the next call. Null when the text is not accepted. */
    @Nullable
    Transition find(Point point, int from) {
        Place container = point.container;
        int c = passSeparators(from, container != null, point.isInObject, point.previous == null);
        if (c == 0) {
            return null;
        }
        boolean isKnown = true;
        int key = root.id;
        Place place = container == null ? root : container;
        if (container != null && !isCloser(c)) {
            Place learnt = container.isSpare
                    ? null
                    : point.isInObject
                            ? shape.keyOf(container, tokens.text, keyStart, keyEnd)
                            : shape.elementOf(container);
            isKnown = learnt != null;
            key = learnt == null ? ~keyStart : learnt.id;
            place = learnt != null ? learnt : standIn(container, point.isInObject);
            boolean isInOrder = isKnown && place.isVerbatim && (point.previous == null || point.previous.id < place.id);
            traits |= isInOrder || !point.isInObject ? 0 : Tokens.OTHER_KEY_ORDER;
        }
        boolean opens = c == '{' || c == '[';
        if (opens && place.depth == Syntax.MAX_DEPTH) {
            return null;
        }
        Transition found = place.unlearntTransitionTo(opens ? place.inside(c == '{') : place.after);
        found.offset = position - from;
        found.head = Tokens.pair(kindOf(c), key);
        found.traits = traits;

        if (isKnown) {
            shape.learn(point, found, tokens.text, from);
        }
        return found;
    }

    private static boolean isCloser(int c) {
        return c == '}' || c == ']';
    }

    /** The kind of token that a first byte suggests. Every number starts as INTEGER and every word as TRUE; the tokenizer corrects that when it has read the token. */
    private static int kindOf(int first) {
        return switch (first) {
            case '"' -> Tokens.STRING;
            case '{' -> Tokens.OBJECT;
            case '[' -> Tokens.ARRAY;
            case '}' -> Tokens.CLOSER | Tokens.OBJECT;
            case ']' -> Tokens.CLOSER | Tokens.ARRAY;
            default -> first <= '9' ? Tokens.INTEGER : Tokens.TRUE;
        };
    }

    /** A place for a member that has none of its own. */
    private Place standIn(Place container, boolean isInObject) {
        Place other = isInObject && !container.isSpare ? shape.otherKeyOf(container) : null;
        if (other != null) {
            return other;
        }
        int index = 2 * container.depth + (isInObject ? 1 : 0);
        spares = index < spares.length ? spares : Arrays.copyOf(spares, 2 * index + 2);
        Place spare = spares[index];
        if (spare == null) {
            spare = new Place(-1, container, isInObject, Place.NO_KEY, true);
            spares[index] = spare;
        }
        spare.after.container = container;
        return spare;
    }

    /** Moves to the first byte of the next value or to the container's closer, and gives that byte. Gives 0 for text that is not accepted. */
    int passSeparators(int from, boolean isInContainer, boolean isInObject, boolean isFirst) {
        position = from;
        traits = 0;
        int c = passBlanks();
        if (isInContainer && c == (isInObject ? '}' : ']')) {
            return c;
        }
        if (!isFirst) {
            if (c != ',') {
                return 0;
            }
            position++;
            c = passBlanks();
        }
        if (isInObject) {
            if (c != '"' || !passKey() || passBlanks() != ':') {
                return 0;
            }
            position++;
            c = passBlanks();
        }
        return isCloser(c) ? 0 : c;
    }

    private boolean passKey() {
        long checked = Strings.check(tokens.text, position + 1);
        keyStart = position;
        keyEnd = (int) checked;
        position = keyEnd < 0 ? ~keyEnd : keyEnd;
        // Compact JSON, as it is written here, has only the escapes that a key needs.
        traits |= (Tokens.high(checked) & Tokens.ESCAPED) == 0 ? 0 : Tokens.NOT_COMPACT;
        return keyEnd >= 0;
    }

    /** The key that {@link #passSeparators} has passed. */
    String key() {
        return Unescaper.decodeChecked(tokens.text, keyStart, keyEnd);
    }

    /** Gives the byte after them, or 0 at the end of the text. */
    private int passBlanks() {
        for (; position < tokens.limit; position++) {
            int c = tokens.text[position];
            if (c > ' ' || (c != ' ' && c != '\t' && c != '\n' && c != '\r')) {
                return c;
            }
            traits |= c == ' ' || c == '\t' ? Tokens.NOT_COMPACT : Tokens.NOT_COMPACT | Tokens.MAY_BREAK_LINE;
        }
        return 0;
    }
}
