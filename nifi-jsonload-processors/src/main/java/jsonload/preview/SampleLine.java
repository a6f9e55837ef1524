package jsonload.preview;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of the sample as it is shown, which may be a part of a line of its text.
 *
 * @param number the line of the text that it is on, or 0 where that is the same as before
 * @param start where in the text it starts, or -1 for a line that only says what is left out
 */
record SampleLine(int number, int depth, int start, List<Part> parts) {
    enum Kind {
        SIGN,
        KEY,
        STRING,
        LITERAL,
        RAW,
        NOTE
    }

    /** The suggestion is what a click on it does. */
    record Part(Kind kind, String text, @Nullable Suggestion click) {}

    void add(Kind kind, String text, @Nullable Suggestion click) {
        parts.add(new Part(kind, text, click));
    }
}
