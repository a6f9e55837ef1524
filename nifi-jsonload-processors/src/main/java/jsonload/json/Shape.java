package jsonload.json;

import java.util.Arrays;
import jsonload.input.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * What has been learnt of the rows: a tree of {@link Place}s. It is bounded, because keys may be data. Where it has no room, one
 * place stands for many. It belongs to one thread at a time.
 */
final class Shape {
    /** A place takes about 200 bytes, and one with a long key counts as several. */
    private static final int MAX_PLACES = 16_384;

    private static final int KEY_BYTES_PER_PLACE = 64;
    private static final int MAX_KEY_LENGTH = 256;
    private static final int MAX_ROW_KEYS = 12_000;
    private static final int MAX_NESTED_KEYS = 256;

    /** Keys that were chosen to collide must not make the search long. */
    private static final int MAX_PROBES = 16;

    private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;
    private static final int NO_PARENT = -1;

    /** By their ids. */
    Place[] places = new Place[16];

    /** These two serve wherever there was no room for a place. Nothing is learnt at them. */
    final Place anyMember;

    private final Place anyElement;

    private @Nullable Place[] keys = new Place[32];
    private int count;
    private int room = MAX_PLACES;

    Shape() {
        anyMember = add(NO_PARENT, Place.OBJECT_CLOSER, "", null);
        anyElement = add(NO_PARENT, Place.ARRAY_CLOSER, "", null);
    }

    boolean isFull() {
        return room <= 0;
    }

    private Place add(int parentId, int closer, String name, byte @Nullable [] key) {
        if (count == places.length) {
            places = Arrays.copyOf(places, 2 * count);
        }
        Place place = new Place(count, parentId, closer, name, key);
        places[count++] = place;
        room -= 1 + place.key.length / KEY_BYTES_PER_PLACE;
        return place;
    }

    /** A place for whole values. */
    Place newRoot() {
        return isFull() ? anyElement : add(NO_PARENT, Place.ARRAY_CLOSER, "", null);
    }

    Place startOf(Place object) {
        if (object.start == null) {
            object.start = newMember(object);
        }
        return object.start;
    }

    Place otherKeyOf(Place object) {
        if (object.otherKey == null) {
            object.otherKey = newMember(object);
        }
        return object.otherKey;
    }

    private Place newMember(Place object) {
        return isFull() ? anyMember : add(object.id, Place.OBJECT_CLOSER, "", null);
    }

    Place elementOf(Place array) {
        if (array.element == null) {
            array.element = isFull() ? anyElement : add(array.id, Place.ARRAY_CLOSER, "", null);
        }
        return array.element;
    }

    /** The place of a checked key of an object, which is learnt if it is new. Null when there is no room for it. */
    @Nullable
    Place keyOf(Place object, byte[] text, int from, int to) {
        if (to - from > MAX_KEY_LENGTH) {
            return null;
        }
        int slot = slotOf(object.id, text, from, to);
        if (slot < 0 || keys[slot] != null) {
            return slot < 0 ? null : keys[slot];
        }
        if (isFull() || object.keyCount == (isRow(object) ? MAX_ROW_KEYS : MAX_NESTED_KEYS)) {
            return null;
        }
        object.keyCount++;
        // Those who look up the name then mostly compare it by identity.
        String name = Strings.decodeStrict(text, from, to).intern();
        Place place = add(object.id, Place.OBJECT_CLOSER, name, Arrays.copyOfRange(text, from, to));
        keys[slot] = place;
        if (4 * count > keys.length) {
            rehash();
        }
        return place;
    }

    private static boolean isRow(Place place) {
        return place.parentId == NO_PARENT;
    }

    /** Where the key is in the table, or where it belongs. It is -1 when neither is near. */
    private int slotOf(int parentId, byte[] text, int from, int to) {
        long hash = parentId;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            hash = Long.rotateLeft((hash + Bytes.wordAt(text, i)) * HASH_FACTOR, Integer.SIZE);
        }
        hash = (hash + Bytes.partOfWord(text, i, to - i)) * HASH_FACTOR;
        int start = (int) (hash >>> Long.numberOfLeadingZeros(keys.length - 1L));
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = (start + probe) & (keys.length - 1);
            Place place = keys[slot];
            if (place == null
                    || (place.parentId == parentId && place.length == to - from && place.isAt(text, from, to + 1))) {
                return slot;
            }
        }
        return -1;
    }

    /** A key that finds no slot would be learnt a second time, which could hide a duplicate, so learning ends there. */
    private void rehash() {
        keys = new Place[2 * keys.length];
        for (int id = 0; id < count; id++) {
            Place place = places[id];
            int slot = place.key.length == 0 ? 0 : slotOf(place.parentId, place.key, 0, place.length);
            if (slot < 0) {
                room = 0;
            } else if (place.key.length > 0) {
                keys[slot] = place;
            }
        }
    }
}
