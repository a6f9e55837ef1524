package jsonload.reading.json;

import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/** A place in the rows that has been learnt: a key of an object, or the elements of an array. */
final class Place {

    static final byte[] NO_KEY = {};

    final int id;
    final int depth;
    final String name;

    /** The key as it was written, in its quotes, and then padding. The length is 0 for a place that has none. */
    final byte[] key;

    final int keyLength;

    /** Whether the key has no escape. */
    final boolean isVerbatim;

    /** Whether the place is lent to one container after another, because the shape has no room. Nothing is learnt at such a place. */
    final boolean isSpare;

    /** The points after a value here, and after the opening bracket of one. */
    final Point after;

    @Nullable
    Point inObject;

    @Nullable
    Point inArray;

    @Nullable
    Place element;

    /** Stands for all the keys of an object here that have not been learnt. */
    @Nullable
    Place otherKey;

    int keyCount;

    /** The ids of the last two tables that the key was looked up in, and its indexes there. */
    private long table;

    private int index;
    private long otherTable;
    private int otherIndex;

    /** The number of the opener of the container that was last opened here. */
    int opener;

    /** The number that the search for repeated keys gave to the last value here. */
    int visit;

    /** The visit number of the last object that had this key. */
    int lastObject;

    /** The container is null for a whole value. */
    Place(int id, @Nullable Place container, boolean isInObject, byte[] key, boolean isSpare) {
        this.id = id;
        this.depth = container == null ? 0 : container.depth + 1;
        this.key = key.length == 0 ? Tokens.NO_TEXT : Padded.copyOf(key, key.length);
        this.keyLength = key.length;
        // The name is interned, so that most later comparisons of it succeed on identity alone.
        this.name = key.length == 0
                ? ""
                : Unescaper.decodeChecked(this.key, 0, key.length).intern();
        this.isVerbatim = Bytes.indexOf(key, 0, key.length, (byte) '\\') == key.length;
        this.isSpare = isSpare;
        this.after = new Point(container, isInObject, this);
    }

    /** The point after the opening bracket of a container here. */
    Point inside(boolean isObject) {
        Point point = isObject ? inObject : inArray;
        if (point == null) {
            point = new Point(this, isObject, null);
            inObject = isObject ? point : inObject;
            inArray = isObject ? inArray : point;
        }
        return point;
    }

    /** The key's index in a table. */
    int indexIn(KeyTable<?> wanted) {
        if (wanted.id == table) {
            return index;
        } else if (wanted.id == otherTable) {
            return otherIndex;
        }
        otherTable = table;
        otherIndex = index;
        index = wanted.indexOf(name);
        table = wanted.id;
        return index;
    }

    /** The transition for a token of this place, after which comes the given point. */
    Transition unlearntTransitionTo(Point next) {
        if (next.unlearnt == null) {
            next.unlearnt = new Transition(this, next);
        }
        return next.unlearnt;
    }
}
