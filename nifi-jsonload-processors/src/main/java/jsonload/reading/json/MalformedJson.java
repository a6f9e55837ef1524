package jsonload.reading.json;

import java.io.Serial;

/** Text is not JSON. A bad row is routine, so this has no stack trace, which would cost more than ten good rows. */
public final class MalformedJson extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public enum Problem {
        END_OF_TEXT,
        TOO_DEEP,
        LONG_NUMBER,
        LONE_SURROGATE,
        SYNTAX
    }

    private final Problem problem;
    private final int reach;

    MalformedJson(Problem problem, String message, int reach) {
        super(message, null, false, false);
        this.reach = reach;
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    /** The index up to which the text was read. */
    public int reach() {
        return reach;
    }

    /** Whether the text may be valid, but is past one of the limits in {@link Syntax}. */
    public boolean exceedsLimit() {
        return problem == Problem.TOO_DEEP || problem == Problem.LONG_NUMBER;
    }
}
