package jsonload.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded rows that mostly share a shape, as real ones do, and depart from it in every way that JSON allows, and some that it does not. */
public final class AlikeRows {
    private static final List<String> KEYS = List.of(
            "a",
            "b",
            "A",
            "data",
            "None",
            "\\u0061",
            "é",
            "",
            "a key that is longer than two words",
            "a key that is longer than two wordz");
    private static final List<String> SCALARS = List.of(
            "0",
            "-0",
            "7",
            "-12",
            "1.50",
            "-0.25",
            "1e2",
            "2.5E-3",
            "123456789012345678",
            "12345678901234567890",
            "45.123456789012344",
            "true",
            "false",
            "null",
            "''",
            "'x'",
            "'é'",
            "'北京 😀'",
            "'a\\n\\'b\\\\'",
            "'\\ud83d\\ude00\\u00e9'",
            "'2026-03-09T10:00:00Z'",
            "'2026-02-30 10:00:00'",
            "'a text that is longer than two words of eight bytes'");
    private static final List<String> ODDITIES = List.of(
            "01",
            "1.",
            "-",
            "1e",
            "tru",
            "nulll",
            "dalse",
            ":",
            "True",
            "None",
            "NaN",
            "'\\ud800'",
            "'\\x'",
            "'\t'",
            "1,",
            "/**/1");
    private static final List<String> BLANKS = List.of("", "", "", " ", "\n  ", "\t");

    private final Random random;
    private final long shape;
    private final String blank;

    /** The rows depart from their shape so many times less often than at most. */
    private final int calm;

    public AlikeRows(Random random) {
        this.calm = 1 << (2 * random.nextInt(3));
        this.random = random;
        this.shape = random.nextLong();
        this.blank = pick(BLANKS, random);
    }

    private static String pick(List<String> choices, Random source) {
        return choices.get(source.nextInt(choices.size()));
    }

    public String next() {
        return Trial.json(container(true, shape, 3));
    }

    /** The seed gives what the rows share. */
    private String value(long seed, int depth) {
        Random choices = random.nextInt(8 * calm) == 0 ? random : new Random(seed);
        int kind = choices.nextInt(depth == 0 ? 4 : 6);
        return random.nextInt(120 * calm) == 0
                ? pick(ODDITIES, random)
                : kind < 4 ? pick(SCALARS, choices) : container(kind == 4, choices.nextLong(), depth - 1);
    }

    private String container(boolean isObject, long seed, int depth) {
        Random choices = new Random(seed);
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, choices);
        List<String> members = new ArrayList<>();
        for (String key : keys.subList(0, 1 + choices.nextInt(4))) {
            String member = (isObject ? "'" + key + "':" + blank : "") + value(choices.nextLong(), depth);
            int copies = random.nextInt(10 * calm) > 0 ? 1 : random.nextInt(5) / 2;
            members.addAll(Collections.nCopies(copies, blank + member));
        }
        if (random.nextInt(10 * calm) == 0) {
            Collections.shuffle(members, random);
        }
        return (isObject ? "{" : "[")
                + String.join(",", members)
                + (random.nextInt(20 * calm) == 0 ? " " : "")
                + (isObject ? "}" : "]");
    }
}
