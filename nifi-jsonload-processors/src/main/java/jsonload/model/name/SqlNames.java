package jsonload.model.name;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import jsonload.model.fault.Spelling;
import org.jspecify.annotations.Nullable;

/** The names that keys get as columns. Users' tables have columns with these names, so no release may change what these methods return. */
public final class SqlNames {
    /** In UTF-8 bytes. It is PostgreSQL's limit, and within that of the others. */
    public static final int MAX_LENGTH = 63;

    private static final int HASH_DIGITS = 6;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=[\\p{L}\\p{M}\\p{N}])[_ -](?=[\\p{L}\\p{N}])");

    private SqlNames() {}

    /** Lower case, with _ at each camelCase break, for each run of signs, and before a leading digit. */
    public static String of(String key) {
        StringBuilder name = new StringBuilder(key.length() + 4);
        boolean inSigns = false;
        for (int i = 0; i < key.length(); i = key.offsetByCodePoints(i, 1)) {
            int c = key.codePointAt(i);
            boolean kept = c == '_' || Character.isLetterOrDigit(c) || isMark(c);
            if (kept ? startsWord(key, i) : !inSigns) {
                name.append('_');
            }
            if (kept) {
                name.appendCodePoint(Character.toLowerCase(c));
            }
            inSigns = !kept;
        }
        return name.isEmpty() ? "_" : name.toString();
    }

    /** Many scripts write vowels and accents as marks. */
    private static boolean isMark(int c) {
        return Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
    }

    private static boolean startsWord(String key, int index) {
        if (index == 0 || !Character.isUpperCase(key.charAt(index))) {
            return index == 0 && Character.isDigit(key.charAt(0));
        }
        char before = key.charAt(index - 1);
        return Character.isLowerCase(before)
                || Character.isDigit(before)
                || (Character.isUpperCase(before)
                        && index + 1 < key.length()
                        && Character.isLowerCase(key.charAt(index + 1)));
    }

    /**
     * An object that is equal for the spellings of one key. They have one SQL name, and differ only in letter case or in the _, - or
     * space between two words.
     */
    public static Object spellingOf(KeyPath key) {
        List<String> parts = new ArrayList<>();
        for (String each : key.keys()) {
            parts.add(of(each));
            parts.add(Spelling.fold(BETWEEN_WORDS.matcher(each).replaceAll("")));
        }
        return parts;
    }

    /** The name for a key whose SQL name is taken or too long. */
    public static String hashed(KeyPath key) {
        return shortened(of(key.name())) + suffixOf(key);
    }

    /** As much of a name as leaves room for a suffix. */
    public static String shortened(String name) {
        int end = Math.min(name.length(), MAX_LENGTH);
        while (name.substring(0, end).getBytes(UTF_8).length > MAX_LENGTH - 1 - HASH_DIGITS
                || Character.isHighSurrogate(name.charAt(end - 1))) {
            end--;
        }
        return name.substring(0, end);
    }

    /** An underscore and six hex digits that depend on the key alone. */
    public static String suffixOf(KeyPath key) {
        CRC32 hash = new CRC32();
        hash.update(String.join("?", key.keys()).getBytes(UTF_8));
        return "_" + HexFormat.of().toHexDigits(hash.getValue(), HASH_DIGITS);
    }

    /** A distinct name for each key. Of keys that clash, the one that is spelt so already keeps the name, else the first. */
    public static List<String> assign(List<KeyPath> keys, Collection<String> taken) {
        return assign(
                keys,
                taken.stream().map(Spelling::fold).toList(),
                key -> of(key.name()).getBytes(UTF_8).length > MAX_LENGTH ? null : of(key.name()),
                SqlNames::hashed);
    }

    /** The same under other rules: the name that a key wants, if any, and the one it gets otherwise. */
    public static List<String> assign(
            List<KeyPath> keys,
            Collection<String> taken,
            Function<KeyPath, @Nullable String> wanted,
            Function<KeyPath, String> otherwise) {
        Set<String> used = new HashSet<>(taken);
        @Nullable String[] names = new String[keys.size()];
        // Of leaves, the one nearer the top comes first.
        int[] order = IntStream.range(0, names.length)
                .boxed()
                .sorted(Comparator.comparing(i -> keys.get(i).depth()))
                .mapToInt(i -> i)
                .toArray();
        for (boolean speltSo : List.of(true, false)) {
            for (int i : order) {
                String name = names[i] == null ? wanted.apply(keys.get(i)) : null;
                if (name != null && KeyPath.of(name).equals(keys.get(i)) == speltSo && used.add(name)) {
                    names[i] = name;
                }
            }
        }
        List<String> assigned = new ArrayList<>();
        for (int i = 0; i < names.length; i++) {
            String name = names[i];
            for (KeyPath key = keys.get(i); name == null; key = new KeyPath(key.parent(), key.key() + "_")) {
                name = used.add(otherwise.apply(key)) ? otherwise.apply(key) : null;
            }
            assigned.add(name);
        }
        return assigned;
    }
}
