package jsonload.json;

import java.util.Arrays;
import jsonload.input.Bytes;
import org.jspecify.annotations.Nullable;

/** A place in the rows that has been learnt: a key of an object, or the elements of an array. */
final class Place {
    static final int OBJECT_CLOSER = '}';
    static final int ARRAY_CLOSER = ']';

    private static final int HEAD = 2 * Long.BYTES;

    /** Stands for a key that is expected nowhere. No text is long enough to hold it. */
    private static final Place NONE = new Place(-1, -1, OBJECT_CLOSER, "", null);

    final int id;
    final int parentId;

    /** The closing bracket of the container that the place is in. */
    final int closer;

    final String name;

    /** The key as it was written, in its quotes. */
    final byte[] key;

    final int length;

    /** Whether the key has no escape. */
    final boolean isVerbatim;

    private final long first;
    private final long firstMask;
    private final long second;
    private final long secondMask;

    /** The two keys that are most likely to come next. */
    Place follower = NONE;

    Place otherFollower = NONE;

    /** The places inside a value here. The start of an object comes before its first key. */
    @Nullable
    Place start;

    @Nullable
    Place element;

    /** Stands for all the keys of an object here that have not been learnt. */
    @Nullable
    Place otherKey;

    int keyCount;

    /** The number of the last object that had this key. */
    int lastObject;

    /** The key is null for a place that has none. */
    Place(int id, int parentId, int closer, String name, byte @Nullable [] key) {
        this.id = id;
        this.parentId = parentId;
        this.closer = closer;
        this.name = name;
        this.key = key == null ? Tokens.NO_TEXT : key;
        this.length = key == null ? Integer.MAX_VALUE : key.length;
        this.isVerbatim = Bytes.indexOf(this.key, 0, this.key.length, (byte) '\\') == this.key.length;
        byte[] head = Arrays.copyOf(this.key, HEAD);
        first = Bytes.wordAt(head, 0);
        second = Bytes.wordAt(head, Long.BYTES);
        firstMask = maskOf(length);
        secondMask = maskOf(length - Long.BYTES);
    }

    private static long maskOf(int count) {
        return count >= Long.BYTES ? -1L : (1L << (Byte.SIZE * Math.max(count, 0))) - 1;
    }

    /** Whether the key stands at an index, with at least one more byte before the limit. */
    boolean isAt(byte[] text, int index, int limit) {
        if (limit - index <= length) {
            return false;
        }
        if (text.length - index < HEAD) {
            return matches(text, index, 0);
        }
        long difference = ((Bytes.wordAt(text, index) & firstMask) ^ first)
                | ((Bytes.wordAt(text, index + Long.BYTES) & secondMask) ^ second);
        return difference == 0 && (length <= HEAD || matches(text, index, HEAD));
    }

    private boolean matches(byte[] text, int index, int skipped) {
        return Arrays.equals(text, index + skipped, index + length, key, skipped, length);
    }

    /** Notes a key that came next although it was not expected. Once there are two followers, only some such keys replace one. */
    void expect(Place next, boolean replaces) {
        if (follower == NONE) {
            follower = next;
        } else if (otherFollower == NONE) {
            otherFollower = next;
        } else if (replaces) {
            otherFollower = follower;
            follower = next;
        }
    }
}
