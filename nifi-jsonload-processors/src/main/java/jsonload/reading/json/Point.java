package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A point between two tokens of a row, and the transitions that have led on from there. */
final class Point {

    /**
     * By the number of transitions that a point has, how often in a row another must have been missed before it is learnt. A transition that seldom
     * matches only costs time, as when the keys come in any order or most are absent.
     */
    private static final int[] MISSES_TO_LEARN = {1, 2, 4, 6};

    /** A point that has all its transitions replaces one after so many misses, since the rows may have changed. */
    private static final int MISSES_TO_REPLACE = 256;

    /** The place of the container that the point is in. It is null before and after a whole value. */
    @Nullable
    Place container;

    final boolean isInObject;

    /** The place of the member before it, or null at the start of its container. */
    final @Nullable Place previous;

    @Nullable
    Transition first;

    /** The transition that leads here where no learnt one does. Keeping it spares the garbage collector a change of references. */
    @Nullable
    Transition unlearnt;

    private int count;
    private int misses;
    private long lastMissed;

    Point(@Nullable Place container, boolean isInObject, @Nullable Place previous) {
        this.container = container;
        this.isInObject = isInObject;
        this.previous = previous;
    }

    boolean endsValue() {
        return container == null && previous != null;
    }

    boolean isFull() {
        return count == MISSES_TO_LEARN.length;
    }

    /** Notes that a transition was taken which is none of its own, and tells whether to learn that transition. */
    boolean wants(Transition taken) {
        misses = isFull() || taken.head == lastMissed ? misses + 1 : 1;
        lastMissed = taken.head;
        return misses >= (isFull() ? MISSES_TO_REPLACE : MISSES_TO_LEARN[count]);
    }

    /** The transitions are tried in the order in which they were learnt. When the point is full, the oldest is dropped. */
    void add(Transition transition) {
        misses = 0;
        Transition last = first;
        while (last != null && last.alternative != null) {
            last = last.alternative;
        }
        if (last == null) {
            first = transition;
        } else {
            last.alternative = transition;
        }
        if (isFull()) {
            first = requireNonNull(first).alternative;
        } else {
            count++;
        }
    }
}
