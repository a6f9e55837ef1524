package jsonload.model.name;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.Spelling;
import org.jspecify.annotations.Nullable;

/** Finds the name, among those of some columns, that a key matches. */
public final class NameMatcher {
    public static final int EXACT = 0;

    private static final int ALIAS = 1;
    private static final int OTHER_CASE = 2;
    private static final int SQL_NAME = 3;

    public enum Mode {
        EXACT,
        /** Else an alias, else in another letter case. */
        ANY_CASE,
        /** Else by the key's hashed name, else in another letter case, else by its SQL name. */
        TABLE
    }

    /** Of two keys for one name, the one of lower rank wins. */
    public record Match(int index, int rank) {}

    private final Mode mode;
    private final Map<String, Match> spelt = new HashMap<>();
    private final Map<String, Match> folded = new HashMap<>();

    public NameMatcher(List<String> names, Mode mode) {
        this.mode = mode;
        for (int i = 0; i < names.size(); i++) {
            spelt.putIfAbsent(names.get(i), new Match(i, EXACT));
            if (mode != Mode.EXACT) {
                folded.putIfAbsent(Spelling.fold(names.get(i)), new Match(i, OTHER_CASE));
            }
        }
    }

    public void addAlias(String alias, int index) {
        spelt.putIfAbsent(alias, new Match(index, ALIAS));
        folded.putIfAbsent(Spelling.fold(alias), new Match(index, OTHER_CASE));
    }

    /** A leaf matches by its joined keys, but only after any key that is nearer the top. */
    public @Nullable Match find(KeyPath key) {
        if (key.parent() == null) {
            return find(key.key());
        }
        Match match = mode == Mode.TABLE ? folded.get(SqlNames.hashed(key)) : spelt.get(key.suffixedName());
        match = match != null ? match : find(key.name());
        return match == null ? null : new Match(match.index, match.rank + key.depth() * (SQL_NAME + 1));
    }

    /** Whether a name could be that of a leaf under a key. */
    public boolean mayBeLeafOf(KeyPath key, String name) {
        String prefix = key.name() + "_";
        if (mode != Mode.TABLE) {
            return name.regionMatches(mode != Mode.EXACT, 0, prefix, 0, prefix.length());
        }
        // A name that is too long keeps only its start.
        String sqlPrefix = SqlNames.of(key.name()) + "_";
        String hashed = SqlNames.hashed(key);
        int kept = hashed.length() - SqlNames.suffixOf(key).length();
        return name.regionMatches(true, 0, prefix, 0, prefix.length())
                || name.regionMatches(
                        true,
                        0,
                        sqlPrefix,
                        0,
                        hashed.getBytes(UTF_8).length < SqlNames.MAX_LENGTH - 2 ? sqlPrefix.length() : kept);
    }

    public @Nullable Match find(String key) {
        Match match = spelt.get(key);
        if (match != null || mode == Mode.EXACT) {
            return match;
        }
        Match hashed = mode == Mode.TABLE ? folded.get(SqlNames.hashed(KeyPath.of(key))) : null;
        match = hashed != null ? new Match(hashed.index, ALIAS) : folded.get(Spelling.fold(key));
        Match bySqlName = match == null && mode == Mode.TABLE ? folded.get(SqlNames.of(key)) : null;
        return bySqlName != null ? new Match(bySqlName.index, SQL_NAME) : match;
    }

    /** The index of the name that a key matches, or -1. */
    public int indexOf(String key) {
        Match match = find(key);
        return match == null ? -1 : match.index;
    }

    /** For each key that has a name to itself, that name's index. The better match wins, and of equal ones the first. */
    public Map<String, Integer> pair(List<String> keys) {
        Map<String, Integer> pairs = new HashMap<>();
        BitSet taken = new BitSet();
        for (int rank = EXACT; rank <= SQL_NAME; rank++) {
            for (String key : keys) {
                Match match = pairs.containsKey(key) ? null : find(key);
                if (match != null && match.rank == rank && !taken.get(match.index)) {
                    taken.set(match.index);
                    pairs.put(key, match.index);
                }
            }
        }
        return pairs;
    }
}
