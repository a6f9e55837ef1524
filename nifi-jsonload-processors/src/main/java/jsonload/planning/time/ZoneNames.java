package jsonload.planning.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import org.jspecify.annotations.Nullable;

/** The offsets that English names of zones stand for, such as CST or British Summer Time. */
final class ZoneNames {
    /** A zone's standard or summer time. */
    private record Meaning(ZoneId zone, boolean summer) {}

    /** How far from a time to look for summer time, in days, nearest first. */
    private static final int[] NEARBY_DAYS = {0, -1, 1, -91, 91, -182, 182};

    /** By the name in lower case. */
    private static final Map<String, Set<Meaning>> MEANINGS = new HashMap<>();

    private static final Pattern WORD = Pattern.compile("\\p{L}++(?![/+]|-\\d)");
    private static final int MAX_NAME_LENGTH = 48;

    static {
        for (String id : ZoneId.getAvailableZoneIds()) {
            for (boolean summer : List.of(false, true)) {
                for (int style : List.of(TimeZone.SHORT, TimeZone.LONG)) {
                    String name = TimeZone.getTimeZone(ZoneId.of(id)).getDisplayName(summer, style, Locale.ENGLISH);
                    MEANINGS.computeIfAbsent(Spelling.fold(name), unseen -> new HashSet<>())
                            .add(new Meaning(ZoneId.of(id), summer));
                }
            }
        }
    }

    private ZoneNames() {}

    /** The end of the longest name at an index, or -1. An offset or a region's id, such as GMT+8 or US/Eastern, is no name. */
    static int endOfName(String text, int start) {
        int end = -1;
        Matcher word = WORD.matcher(text).region(start, Math.min(text.length(), start + MAX_NAME_LENGTH));
        while (word.find()) {
            end = MEANINGS.containsKey(Spelling.fold(text.substring(start, word.end()))) ? word.end() : end;
        }
        return end;
    }

    /** The offset that the home zone knows by this name, else the only one that any zone does, else null. */
    static @Nullable ZoneOffset offsetOf(String name, Instant around, ZoneId home) {
        if (name.equalsIgnoreCase("UTC") || name.equalsIgnoreCase("GMT")) {
            return ZoneOffset.UTC;
        }
        Set<Meaning> meanings = MEANINGS.getOrDefault(Spelling.fold(name), Set.of());
        List<Meaning> own = Stream.of(new Meaning(home, false), new Meaning(home, true))
                .filter(meanings::contains)
                .toList();
        Set<ZoneOffset> offsets = offsets(own, around);
        offsets = offsets.isEmpty() ? offsets(meanings, around) : offsets;
        return offsets.size() == 1 ? offsets.iterator().next() : null;
    }

    private static Set<ZoneOffset> offsets(Collection<Meaning> meanings, Instant around) {
        Set<ZoneOffset> offsets = new HashSet<>();
        for (Meaning meaning : meanings) {
            ZoneRules rules = meaning.zone.getRules();
            IntStream.of(NEARBY_DAYS)
                    .mapToObj(days -> around.plus(days, ChronoUnit.DAYS))
                    .filter(instant -> rules.isDaylightSavings(instant) == meaning.summer)
                    .findFirst()
                    .ifPresent(instant -> offsets.add(rules.getOffset(instant)));
        }
        return offsets;
    }
}
