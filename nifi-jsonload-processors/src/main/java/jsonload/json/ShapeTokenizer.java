package jsonload.json;

import java.util.Arrays;
import jsonload.input.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The fast path. It follows the {@link Shape} of earlier rows, so that a key is mostly one comparison, and learns what is new. It
 * checks every byte, but only ever accepts: whatever is not certainly strict JSON is left to Jackson.
 */
final class ShapeTokenizer implements Tokenizer {
    /** A key that was not expected replaces a follower only now and then, because some rows have their keys in any order. */
    private static final int MISSES_PER_CHANGE = 16;

    private final Shape shape;
    private final Tokens tokens;
    private final Place root;

    /** For each open container, the number of its opener and the id of its place. */
    private int[] open = new int[16];

    /** Where {@link #fill} goes on, together with the tokens' reach. */
    private int nextDepth;

    private int nextPlace;
    private int nextKey;

    /** What {@link #findKey} has found beside the place: the index after the key, and the key for its token. */
    private int keyEnd;

    private int foundKey;
    private int misses;

    ShapeTokenizer(Shape shape, Tokens tokens) {
        this.shape = shape;
        this.tokens = tokens;
        this.root = shape.newRoot();
    }

    @Override
    public void start() {
        nextDepth = 0;
        nextPlace = root.id;
    }

    /** Each round reads a value or an opener, then any closers, and then the comma and the key before the next value. */
    @Override
    public Status fill() {
        byte[] text = tokens.text;
        int limit = tokens.limit;
        int[] ints = tokens.ints;
        int i = tokens.reach;
        int size = tokens.size;
        int depth = nextDepth;
        int key = nextKey;
        Place place = shape.places[nextPlace];
        while (true) {
            if (size + Tokens.STRIDE * (depth + 2) > ints.length) {
                return pause(i, size, depth, place, key);
            }
            int c = i < limit ? text[i] : 0;
            if (c <= ' ') {
                i = skipBlanks(i);
                c = i < limit ? text[i] : 0;
            }
            ints[size + Tokens.FROM] = i;
            ints[size + Tokens.KEY] = key;
            boolean opens = (c | ' ') == '{';
            if (opens) {
                if (2 * depth == open.length && !deepen()) {
                    return stop(Status.NOT_ACCEPTED, i, size);
                }
                open[2 * depth] = tokens.dropped + size;
                open[2 * depth++ + 1] = place.id;
                ints[size] = c == '{' ? Tokens.OBJECT : Tokens.ARRAY;
                place = c == '{' ? shape.startOf(place) : shape.elementOf(place);
                i = ++i < limit && text[i] > ' ' ? i : skipBlanks(i);
            } else {
                i = endOfScalar(text, c, i, limit, ints, size);
                if (i < 0) {
                    return stop(Status.NOT_ACCEPTED, ~i, size);
                }
                ints[size + Tokens.TO] = i;
            }
            size += Tokens.STRIDE;
            for (boolean isFirst = opens; ; isFirst = false) {
                if (depth == 0) {
                    return finish(i, size);
                }
                c = i < limit ? text[i] : 0;
                if (c == ',' && !isFirst) {
                    i++;
                    break;
                } else if (c == place.closer) {
                    depth--;
                    tokens.close(size, c == '}' ? Tokens.OBJECT : Tokens.ARRAY, i++, open[2 * depth]);
                    size += Tokens.STRIDE;
                    place = shape.places[open[2 * depth + 1]];
                } else if (isFirst) {
                    break;
                } else if (isBlank(c)) {
                    i = skipBlanks(i);
                } else {
                    return stop(Status.NOT_ACCEPTED, i, size);
                }
            }
            if (place.closer == Place.OBJECT_CLOSER) {
                Place next = place.follower;
                if (next.isAt(text, i, limit)) {
                    i += next.length;
                    key = next.id;
                } else {
                    next = findKey(place, i, depth);
                    i = keyEnd;
                    key = foundKey;
                }
                i = i >= 0 && text[i] == ':' ? i + 1 : passColon(i);
                if (i < 0) {
                    return stop(Status.NOT_ACCEPTED, ~i, size);
                }
                place = noteKey(next, open[2 * depth - 2]);
            }
        }
    }

    private int endOfScalar(byte[] text, int first, int start, int limit, int[] ints, int index) {
        if (first == '"') {
            int end = Bytes.endOfPlainText(text, start + 1, limit);
            ints[index] = Tokens.STRING;
            return end < limit && text[end] == '"' ? end + 1 : endOfOtherString(end, ints, index);
        } else if (first > '9') {
            return PlainJson.endOfWord(text, start, limit, ints, index);
        }
        return first < '-' ? ~start : PlainJson.endOfNumber(text, start, limit, ints, index);
    }

    private int endOfOtherString(int from, int[] ints, int index) {
        long checked = Strings.check(tokens.text, from, tokens.limit);
        ints[index] |= Strings.traitsOf(checked);
        tokens.traits |= Strings.traitsOf(checked);
        return (int) checked;
    }

    private Place noteKey(Place key, int object) {
        if (key.lastObject == object) {
            tokens.traits |= Tokens.MAY_REPEAT_KEYS;
        }
        key.lastObject = object;
        return key;
    }

    /** Reads a key that is not right where the last one's follower would be. If it is not accepted, {@link #keyEnd} is negative. */
    private Place findKey(Place previous, int from, int depth) {
        byte[] text = tokens.text;
        int limit = tokens.limit;
        int start = from < limit && text[from] == '"' ? from : skipBlanks(from);
        Place next = start > from && previous.follower.isAt(text, start, limit)
                ? previous.follower
                : previous.otherFollower.isAt(text, start, limit) ? previous.otherFollower : null;
        if (next == null) {
            return lookUpKey(previous, shape.places[open[2 * depth - 1]], start);
        }
        keyEnd = start + next.length;
        foundKey = next.id;
        return next;
    }

    private Place lookUpKey(Place previous, Place object, int start) {
        long checked = checkKey(start);
        keyEnd = (int) checked;
        Place key = keyEnd < 0 ? null : shape.keyOf(object, tokens.text, start, keyEnd);
        foundKey = key == null ? ~start : key.id;
        if ((Strings.traitsOf(checked) & Tokens.ESCAPED) != 0) {
            // The same key may be spelt without the escape. It never becomes a follower, so that each such row passes
            // here.
            tokens.traits |= Tokens.MAY_REPEAT_KEYS | Tokens.NOT_COMPACT;
        } else if (key == null) {
            tokens.traits |= Tokens.MAY_REPEAT_KEYS;
        } else if (previous != shape.anyMember) {
            previous.expect(key, ++misses % MISSES_PER_CHANGE == 0);
        }
        return key == null ? shape.otherKeyOf(object) : key;
    }

    /** As {@link Strings#check}, for a key that has at least one more byte after it. */
    private long checkKey(int start) {
        long checked = start < tokens.limit && tokens.text[start] == '"'
                ? Strings.check(tokens.text, start + 1, tokens.limit)
                : ~start;
        return (int) checked == tokens.limit ? ~tokens.limit : checked;
    }

    /** Passes on an index that is negative already. */
    private int passColon(int from) {
        if (from < 0) {
            return from;
        }
        int colon = skipBlanks(from);
        return colon < tokens.limit && tokens.text[colon] == ':' ? colon + 1 : ~colon;
    }

    private static boolean isBlank(int c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    private int skipBlanks(int from) {
        byte[] text = tokens.text;
        int limit = tokens.limit;
        if (from + 1 < limit && text[from] == ' ' && text[from + 1] > ' ') {
            tokens.traits |= Tokens.NOT_COMPACT;
            return from + 1;
        }
        int i = from;
        while (i < limit && isBlank(text[i])) {
            tokens.traits |= text[i] == '\n' || text[i] == '\r'
                    ? Tokens.NOT_COMPACT | Tokens.MAY_BREAK_LINE
                    : Tokens.NOT_COMPACT;
            i = PlainJson.endOfIndent(text, i + 1, limit);
        }
        return i;
    }

    private boolean deepen() {
        boolean isAllowed = open.length < 2 * Syntax.MAX_DEPTH;
        open = isAllowed ? Arrays.copyOf(open, Math.min(2 * open.length, 2 * Syntax.MAX_DEPTH)) : open;
        return isAllowed;
    }

    private Status pause(int index, int size, int depth, Place place, int key) {
        nextDepth = depth;
        nextPlace = place.id;
        nextKey = key;
        return stop(Status.FULL, index, size);
    }

    /** Inside a container, the comma or closer after a number or word has shown that it ends there. */
    private Status finish(int end, int size) {
        boolean isBare = (tokens.ints[size - Tokens.STRIDE] & Tokens.KIND) > Tokens.STRING;
        return stop(
                !isBare || PlainJson.endsValue(tokens.text, end, tokens.limit) ? Status.COMPLETE : Status.NOT_ACCEPTED,
                end,
                size);
    }

    private Status stop(Status status, int index, int size) {
        tokens.reach = index;
        tokens.size = size;
        return status;
    }

    /** Reads from the tokens' reach up to the next value of a container, or to its closer. Null when that is not accepted. */
    @Nullable
    Member member(boolean inObject, boolean isFirst) {
        byte[] text = tokens.text;
        int limit = tokens.limit;
        int i = skipBlanks(tokens.reach);
        if (i < limit && text[i] == (inObject ? '}' : ']')) {
            return new Member(null, i, i + 1);
        }
        if (!isFirst) {
            if (i == limit || text[i] != ',') {
                return null;
            }
            i = skipBlanks(i + 1);
        }
        int end = inObject ? (int) checkKey(i) : i;
        int afterColon = inObject ? passColon(end) : i;
        int start = afterColon < 0 ? limit : skipBlanks(afterColon);
        if (start == limit) {
            return null;
        }
        int reach = start + 1;
        if (text[start] != '"' && (text[start] | ' ') != '{') {
            reach = endOfScalar(text, text[start], start, limit, tokens.ints, 0);
            if (reach < 0 || !PlainJson.endsValue(text, reach, limit)) {
                return null;
            }
        }
        return new Member(inObject ? Strings.decodeStrict(text, i, end) : null, start, reach);
    }
}
