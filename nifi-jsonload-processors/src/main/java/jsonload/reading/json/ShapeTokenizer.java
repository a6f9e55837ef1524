package jsonload.reading.json;

import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/**
 * The fast path. It follows the {@link Shape} of earlier rows, so that all the text between two tokens is mostly one comparison. It
 * checks every byte, but only ever accepts: whatever is not certainly strict JSON is left to Jackson.
 */
final class ShapeTokenizer implements Tokenizer {
    private final Tokens tokens;
    private final TransitionFinder finder;

    /** Where {@link #fill} goes on after the tokens were full. Null at the start of a value. */
    private @Nullable Point paused;

    private final @Nullable RepeatedObjects repeated;

    /** Whether the value's first member is an object that may be repeated and is new, and what the tokens had dropped by then. */
    private boolean hasNewObject;

    private int droppedBefore;

    ShapeTokenizer(Shape shape, Tokens tokens, @Nullable RepeatedObjects repeated) {
        this.repeated = repeated;
        this.tokens = tokens;
        this.finder = new TransitionFinder(shape, tokens);
    }

    @Override
    public void start() {
        if (repeated != null) {
            repeated.startValue();
        }
        paused = null;
        hasNewObject = false;
        droppedBefore = tokens.dropped;
    }

    @Override
    public Status fill() {
        byte[] text = tokens.text;
        long[] longs = tokens.longs;
        int i = tokens.reach;
        int size = tokens.size;

        Point point = paused == null ? finder.start : paused;
        // The JIT compiler makes tighter code of a loop that it does not take for a counted one.
        while (Integer.compareUnsigned(size, longs.length) < 0) {
            Transition transition = transitionAt(point, text, i);
            if (transition == null) {
                if (point.endsValue()) {
                    return finish(i, size);
                }
                transition = finder.find(point, i);
                if (transition == null) {
                    return refuse(finder.position);
                }
            }
            int start = i + transition.offset;
            long head = transition.head;
            int kind = (int) head;
            if (kind == Tokens.STRING) {
                i = Padded.endOfPlainText(text, start + 1);
                if (text[i++] != '"') {
                    long checked = Strings.check(text, i - 1);
                    i = (int) checked;
                    head |= Tokens.high(checked);
                    tokens.traits |= Tokens.high(checked);
                }
            } else if (kind == Tokens.INTEGER || kind == Tokens.TRUE) {
                long checked =
                        kind == Tokens.INTEGER ? PlainJson.checkNumber(text, start) : PlainJson.checkWord(text, start);
                i = (int) checked;
                head += Tokens.high(checked);
            } else {
                i = start + 1;
                if (kind < Tokens.CLOSER) {
                    transition.place.opener = tokens.dropped + size;
                    if (size == Tokens.STRIDE && repeated != null && kind == Tokens.OBJECT) {
                        i = passRepeated(repeated, start);
                    }
                } else {
                    tokens.link(transition.place.opener, size);
                }
            }
            if (Integer.compareUnsigned(i, tokens.limit) > 0) {
                return refuse(i < 0 ? ~i : i);
            }
            longs[size] = head;
            longs[size + 1] = Tokens.pair(start, i);
            size += Tokens.STRIDE;
            tokens.traits |= transition.traits;
            point = transition.next;
        }
        paused = point;
        return point.endsValue() ? finish(i, size) : stop(Status.FULL, i, size);
    }

    /** Gives the index after the opening brace, or that of the closing one if the object is known. */
    private int passRepeated(RepeatedObjects objects, int start) {
        if (tokens.dropped != droppedBefore || !objects.isAfterKey(tokens.text, start)) {
            return start + 1;
        }
        RepeatedObjects.Known known = objects.find(tokens.text, start, tokens.limit);
        hasNewObject = known == null;
        tokens.traits |= known == null ? 0 : known.traits();
        return start + (known == null ? 1 : known.text().length - 1);
    }

    private static @Nullable Transition transitionAt(Point point, byte[] text, int index) {
        long first = Bytes.wordAt(text, index);
        long second = Bytes.wordAt(text, index + Long.BYTES);
        Transition transition = point.first;
        while (transition != null && !transition.isAt(text, index, first, second)) {
            transition = transition.alternative;
        }
        return transition;
    }

    /** Inside a container, the comma or closer after a number or word has shown that it ends there. */
    private Status finish(int end, int size) {
        if (hasNewObject && repeated != null && tokens.dropped == droppedBefore) {
            repeated.add(
                    tokens.text, (int) tokens.longs[Tokens.STRIDE + 1], tokens.endOf(Tokens.STRIDE), tokens.traits);
        }
        boolean isBare = (tokens.longs[size - Tokens.STRIDE] & Tokens.KIND) > Tokens.STRING;
        return isBare && !PlainJson.endsValue(tokens.text, end, tokens.limit)
                ? refuse(end)
                : stop(Status.COMPLETE, end, size);
    }

    private Status refuse(int index) {
        return stop(Status.NOT_ACCEPTED, index, 0);
    }

    private Status stop(Status status, int index, int size) {
        tokens.reach = index;
        tokens.size = size;

        return status;
    }

    /** Reads from the tokens' reach up to the next value of a container, or to its closer. Null when that is not accepted. */
    @Nullable
    Member member(boolean inObject, boolean isFirst) {
        int c = finder.passSeparators(tokens.reach, true, inObject, isFirst);
        int start = finder.position;
        int reach = start + 1;
        if (c == 0 || c == '}' || c == ']') {
            return c == 0 ? null : new Member(null, start, reach);
        }
        if (c != '"' && c != '{' && c != '[') {
            reach = (int)
                    (c <= '9' ? PlainJson.checkNumber(tokens.text, start) : PlainJson.checkWord(tokens.text, start));
            if (reach < 0 || !PlainJson.endsValue(tokens.text, reach, tokens.limit)) {
                return null;
            }
        }
        return new Member(inObject ? finder.key() : null, start, reach);
    }
}
