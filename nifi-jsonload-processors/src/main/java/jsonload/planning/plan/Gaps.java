package jsonload.planning.plan;

import java.util.List;

/**
 * Where the rows of a pass and the columns did not meet, which is usually a typing slip.
 *
 * @param unmatched the source fields that no row had
 * @param ignoredKeys the first few keys that no column of a table took
 */
public record Gaps(List<String> unmatched, List<String> ignoredKeys) {
    public static final int MAX_IGNORED_KEYS = 20;
    public static final Gaps NONE = new Gaps(List.of(), List.of());

    public boolean isEmpty() {
        return unmatched.isEmpty() && ignoredKeys.isEmpty();
    }
}
