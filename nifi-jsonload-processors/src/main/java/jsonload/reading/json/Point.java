package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A point between two tokens of a row, and the steps that have led on from there. */
final class Point {
    private static final int MAX_STEPS = 4;

    /** Once a point has all its steps, only some new ones replace one, because some rows have their keys in any order. */
    private static final int MISSES_PER_CHANGE = 256;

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

    Point(@Nullable Place container, boolean isInObject, @Nullable Place previous) {
        this.container = container;
        this.isInObject = isInObject;
        this.previous = previous;
    }

    boolean endsValue() {
        return container == null && previous != null;
    }

    boolean isFull() {
        return stepCount == MAX_STEPS;
    }

    /** Notes that none of its steps has matched, and tells whether it would take another. */
    boolean wantsStep() {
        return !isFull() || ++misses % MISSES_PER_CHANGE == 0;
    }

    /** The steps are tried in the order in which they were learnt. One that comes when there is no room takes the oldest one's. */
    void add(Step step) {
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
