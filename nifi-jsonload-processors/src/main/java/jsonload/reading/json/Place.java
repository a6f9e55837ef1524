package jsonload.reading.json;

import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/** A place in the rows that has been learnt: a key of an object, or the elements of an array. */
final class Place {
    private static final int LOOK_UPS_PER_CHANGE = 64;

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

    /** What the key means in the table that was asked first, and in one more. */
    @Nullable
    KeyTable<?> table;

    Object meaning = "";
    private @Nullable KeyTable<?> otherTable;
    private Object otherMeaning = "";
    private int lookUps;

    /** The number of the opener of the container that was last opened here. */
    int opener;

    int visit;

    /** The number of the last object that was found to have this key. */
    int lastObject;

    /** The container is null for a whole value. */
    Place(int id, @Nullable Place container, boolean isInObject, byte[] key, boolean isSpare) {
        this.id = id;
        this.depth = container == null ? 0 : container.depth + 1;
        this.key = key.length == 0 ? Tokens.NO_TEXT : Padded.copyOf(key, key.length);
        this.keyLength = key.length;
        // Those who look up the name then mostly compare it by identity.
        this.name = key.length == 0
                ? ""
                : Strings.decodeStrict(this.key, 0, key.length).intern();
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

    /** The first table keeps its turn while others ask in between, but not once they have taken over, as a later plan does. */
    Object lookUp(KeyTable<?> wanted) {
        if (wanted != otherTable) {
            otherTable = wanted;
            otherMeaning = wanted.get(name);
        }
        Object found = otherMeaning;
        if (table == null || ++lookUps % LOOK_UPS_PER_CHANGE == 0) {
            otherTable = table;
            otherMeaning = meaning;
            table = wanted;
            meaning = found;
        }
        return found;
    }

    /** The step for a token of this place, after which comes the given point. */
    Step unlearntStepTo(Point next) {
        if (next.unlearnt == null) {
            next.unlearnt = new Step(this, next);
        }
        return next.unlearnt;
    }
}
