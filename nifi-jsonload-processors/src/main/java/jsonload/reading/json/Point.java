package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A point between two tokens of a row, and the steps that have led on from there. */
final class Point {

    /**
     * By the number of steps that a point has, how often in a row another must have been missed before it is learnt. A step that seldom
     * matches only costs time, as when the keys come in any order or most are absent.
     */
    private static final int[] MISSES_TO_LEARN = {1, 2, 4, 6};

    /** A point that has all its steps replaces one after so many misses, since the rows may have changed. */
    private static final int MISSES_TO_REPLACE = 256;

    /** The place of the container that the point is in. It is null before and after a whole value. */
    @Nullable
    Place container;

    final boolean isInObject;

    /** The place of the member before it, or null at the start of its container. */
    final @Nullable Place previous;

    @Nullable
    Step first;

    /** The step that leads here where no learnt one does. Keeping it spares the garbage collector a change of references. */
    @Nullable
    Step unlearnt;

    private int stepCount;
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
        return stepCount == MISSES_TO_LEARN.length;
    }

    /** Notes that a step was taken which is none of its own, and tells whether to learn that step. */
    boolean wants(Step taken) {
        misses = isFull() || taken.head == lastMissed ? misses + 1 : 1;
        lastMissed = taken.head;
        return misses >= (isFull() ? MISSES_TO_REPLACE : MISSES_TO_LEARN[stepCount]);
    }

    /** The steps are tried in the order in which they were learnt. One that comes when there is no room takes the oldest one's. */
    void add(Step step) {
        misses = 0;
        Step last = first;
        while (last != null && last.alternative != null) {
            last = last.alternative;
        }
        if (last == null) {
            first = step;
        } else {
            last.alternative = step;
        }
        if (isFull()) {
            first = requireNonNull(first).alternative;
        } else {
            stepCount++;
        }
    }
}
