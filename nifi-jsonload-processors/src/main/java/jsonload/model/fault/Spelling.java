package jsonload.model.fault;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that the user meant. */
public final class Spelling {
    private Spelling() {}

    /** A sentence that offers the nearest name, or nothing when none is near. */
    public static String suggest(String typed, Collection<String> names) {
        return nearest(typed, names, 2).map(name -> "; the nearest is " + name).orElse("");
    }

    /** The nearest name, if at most one character in so many differs. */
    public static Optional<String> nearest(String typed, Collection<String> names, int charactersPerEdit) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return names.stream()
                .min(Comparator.comparing(name -> distance.apply(head(typed), head(name))))
                .filter(name -> distance.apply(head(typed), head(name))
                        <= Math.max(head(typed).length(), head(name).length()) / charactersPerEdit);
    }

    /** The index of the name spelt exactly so, else of the first that differs only in letter case, else -1. */
    public static int indexOf(String typed, List<String> names) {
        int index = names.indexOf(typed);
        for (int i = 0; index < 0 && i < names.size(); i++) {
            if (fold(names.get(i)).equals(fold(typed))) {
                index = i;
            }
        }
        return index;
    }

    /** Comparing takes quadratic time, and the text may come from a header. */
    private static String head(String name) {
        return fold(name.substring(0, Math.min(name.length(), 64)));
    }

    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
