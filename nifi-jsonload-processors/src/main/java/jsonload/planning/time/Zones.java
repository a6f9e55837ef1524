package jsonload.planning.time;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import jsonload.model.fault.Spelling;

/** Reads the name of a zone. */
public final class Zones {
    private static final Map<String, String> IDS = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toMap(Spelling::fold, id -> id, (one, other) -> one));

    private Zones() {}

    /** A region or an offset, in any letter case as in Doris. Throws DateTimeException for any other text. */
    public static ZoneId parse(String text) {
        String name = text.strip();
        return ZoneId.of(
                IDS.getOrDefault(Spelling.fold(name), name.contains("/") ? name : name.toUpperCase(Locale.ROOT)));
    }
}
