package jsonload.reading.json;

import jsonload.model.fault.LoadFailure;

/** Counts the values of one row that are held in memory. */
final class ValueBudget {
    private final long max;
    private long spent;

    ValueBudget(long max) {
        this.max = max;
    }

    /** Fails the input when there are too many. */
    void spend(int count) {
        spent += count;
        if (spent > max) {
            throw new LoadFailure(
                    "A row has more values than fit in memory: Max Row Size allows %s. Raise it, or set JSON Root to the rows inside"
                            .formatted(max));
        }
    }

    long spent() {
        return spent;
    }

    void reset() {
        spent = 0;
    }
}
