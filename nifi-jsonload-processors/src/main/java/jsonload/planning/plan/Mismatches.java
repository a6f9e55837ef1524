package jsonload.planning.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.planning.option.Option;
import jsonload.planning.source.SourceFormat;
import org.jspecify.annotations.Nullable;

/**
 * The mismatches between the keys of an input's rows and the columns, which usually point to a misspelt name.
 *
 * @param unmatched the source fields that no row had
 * @param ignoredKeys the first few keys that no column of a table took
 * @param suggested the format that an input looks like although it was read as plain JSON
 */
public record Mismatches(
        List<String> unmatched,
        List<String> ignoredKeys,
        @Nullable SourceFormat suggested) {
    public static final int MAX_IGNORED_KEYS = 20;
    public static final Mismatches NONE = new Mismatches(List.of(), List.of());

    public Mismatches(List<String> unmatched, List<String> ignoredKeys) {
        this(unmatched, ignoredKeys, null);
    }

    public Mismatches with(@Nullable SourceFormat format) {
        return format == null ? this : new Mismatches(unmatched, ignoredKeys, format);
    }

    public Mismatches alsoIgnoring(List<String> keys) {
        return new Mismatches(
                unmatched,
                Stream.concat(ignoredKeys.stream(), keys.stream())
                        .limit(MAX_IGNORED_KEYS)
                        .toList());
    }

    public static String suggesting(SourceFormat format) {
        return "The input looks like that of " + Option.label(format) + ", so you may want Source Format = "
                + Option.label(format);
    }

    /** A warning for each kind of mismatch. */
    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        if (suggested != null) {
            sentences.add(suggesting(suggested));
        }
        if (!unmatched.isEmpty()) {
            sentences.add("No row had the columns " + Fault.list(unmatched) + "; check their spelling or their paths");
        }
        if (!ignoredKeys.isEmpty()) {
            sentences.add("The table has no column for the keys " + Fault.list(ignoredKeys)
                    + ", so their values were not loaded; see Unknown Fields and Table Changes");
        }
        return sentences;
    }

    /** The same for a caller that tells of the format itself. */
    public Mismatches withoutFormat() {
        return new Mismatches(unmatched, ignoredKeys);
    }

    public boolean isEmpty() {
        return unmatched.isEmpty() && ignoredKeys.isEmpty() && suggested == null;
    }
}
