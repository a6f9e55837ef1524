package jsonload.planning.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A date, a time of day or both, as written. The zone is null when the text gave none. */
public record Moment(
        @Nullable LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneId zone) {
    public static Moment of(LocalDate date) {
        return new Moment(date, null, null);
    }

    public static Moment of(ZonedDateTime dateTime) {
        return new Moment(dateTime.toLocalDate(), dateTime.toLocalTime(), dateTime.getOffset());
    }

    /** A date alone stands for the start of its day. Null without a date, or for a local time that a clock change skipped. */
    public @Nullable Instant toInstant(ZoneId defaultZone) {
        ZoneId in = zone == null ? defaultZone : zone;
        if (date == null || time == null) {
            return date == null ? null : date.atStartOfDay(in).toInstant();
        }
        LocalDateTime local = LocalDateTime.of(date, time);
        if (in instanceof ZoneOffset offset) {
            return local.toInstant(offset);
        }
        List<ZoneOffset> offsets = in.getRules().getValidOffsets(local);
        return offsets.isEmpty() ? null : local.toInstant(offsets.getFirst());
    }

    /** The date and time on a zone's clock; as written, if the text gave no zone. Null without a date. */
    public @Nullable LocalDateTime dateTimeIn(ZoneId clock) {
        if (zone == null) {
            return date == null ? null : LocalDateTime.of(date, time == null ? LocalTime.MIDNIGHT : time);
        }
        Instant instant = toInstant(clock);
        return instant == null ? null : LocalDateTime.ofInstant(instant, clock);
    }

    /** The time of day on a zone's clock. Without a date, its own offset is set against the one that the clock has now. */
    public @Nullable LocalTime timeIn(ZoneId clock) {
        if (time == null || zone == null) {
            return time;
        } else if (date != null) {
            return ZonedDateTime.of(date, time, zone).withZoneSameInstant(clock).toLocalTime();
        }
        Instant now = Instant.now();
        return time.atOffset(zone.getRules().getOffset(now))
                .withOffsetSameInstant(clock.getRules().getOffset(now))
                .toLocalTime();
    }

    /** SQL's form, such as 2026-03-09 10:00:00. */
    @Override
    public String toString() {
        String clock = time == null ? "" : DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        return date == null ? clock : (date + " " + clock).strip();
    }
}
