package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;

/**
 * What has been learnt of the rows: a tree of {@link Place}s, and the {@link Transition}s between their tokens. It is bounded, because keys
 * may be data. It belongs to one thread at a time.
 */
final class Shape {
    /** In bytes, roughly. */
    private static final int MAX_SIZE = 6 << 20;

    private static final int PLACE_SIZE = 300;
    private static final int TRANSITION_SIZE = 100;

    private static final int MAX_KEY_LENGTH = 256;
    private static final int MAX_TRANSITION_LENGTH = 2 * MAX_KEY_LENGTH;

    private static final int MAX_NESTED_KEYS = 256;

    /** Keys that were chosen to collide must not make the search long. */
    private static final int MAX_PROBES = 16;

    /** By their ids. */
    Place[] places = new Place[16];

    private @Nullable Place[] keys = new Place[32];
    private int count;
    private int visits;
    private int size;

    boolean isFull() {
        return size >= MAX_SIZE;
    }

    private Place add(@Nullable Place container, boolean isInObject, byte[] key) {
        if (count == places.length) {
            places = Arrays.copyOf(places, 2 * count);
        }
        Place place = new Place(count, container, isInObject, key, false);
        places[count++] = place;
        size += PLACE_SIZE + 2 * key.length;
        return place;
    }

    /** A place for whole values. */
    Place newRoot() {
        return add(null, false, Place.NO_KEY);
    }

    /** This and the next two methods give null when there is no room for a place. */
    @Nullable
    Place elementOf(Place array) {
        if (array.element == null && !isFull()) {
            array.element = add(array, false, Place.NO_KEY);
        }
        return array.element;
    }

    @Nullable
    Place otherKeyOf(Place object) {
        if (object.otherKey == null && !isFull()) {
            object.otherKey = add(object, true, Place.NO_KEY);
        }
        return object.otherKey;
    }

    /** The place of a checked key, which is learnt if it is new. */
    @Nullable
    Place keyOf(Place object, byte[] text, int from, int to) {
        int slot = to - from > MAX_KEY_LENGTH ? -1 : slotOf(object, text, from, to);
        if (slot < 0 || keys[slot] != null) {
            return slot < 0 ? null : keys[slot];
        }
        if (isFull() || (object.depth > 0 && object.keyCount == MAX_NESTED_KEYS)) {
            return null;
        }
        object.keyCount++;
        Place place = add(object, true, Arrays.copyOfRange(text, from, to));
        keys[slot] = place;
        if (4 * count > keys.length) {
            rehash();
        }
        return place;
    }

    /** Learns a transition that has been taken from a point at an index, if it is worth its room. */
    void learn(Point point, Transition taken, byte[] text, int from) {
        if (taken.offset <= MAX_TRANSITION_LENGTH && !isFull() && point.wants(taken)) {
            size += point.isFull() ? 0 : TRANSITION_SIZE + 2 * taken.offset;
            point.add(new Transition(taken, text, from));
        }
    }

    /** Whether the tokens of a whole value may have a key twice in one object. A key with an escape may be spelt without it too. */
    boolean mayRepeatKeys(Tokens tokens) {
        long[] longs = tokens.longs;
        for (int i = 0; i < tokens.size; i += Tokens.STRIDE) {
            int id = Tokens.high(longs[i]);
            if (id < 0) {
                return true;
            }
            Place place = places[id];
            if ((longs[i] & Tokens.CLOSER) == 0) {
                place.visit = ++visits;
                Place object = place.after.container;
                if (place.keyLength > 0 && object != null) {
                    if (place.lastObject == object.visit || !place.isVerbatim) {
                        return true;
                    }
                    place.lastObject = object.visit;
                }
            }
        }
        return false;
    }

    /** Where the key is in the table, or where it belongs. It is -1 when neither is near. */
    private int slotOf(Place object, byte[] text, int from, int to) {
        long hash = Padded.hash(object.id, text, from, to);
        int start = (int) (hash >>> Long.numberOfLeadingZeros(keys.length - 1L));
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = (start + probe) & (keys.length - 1);
            Place place = keys[slot];
            if (place == null
                    || (place.after.container == object
                            && place.keyLength == to - from
                            && Padded.startsWith(text, from, place.key, to - from))) {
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
            int slot = place.keyLength == 0
                    ? 0
                    : slotOf(requireNonNull(place.after.container), place.key, 0, place.keyLength);
            if (slot < 0) {
                size = MAX_SIZE;
            } else if (place.keyLength > 0) {
                keys[slot] = place;
            }
        }
    }
}
