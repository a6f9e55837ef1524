package jsonload.values;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Objects;
import jsonload.fault.Spelling;
import jsonload.json.Numbers;
import jsonload.json.RowParser;
import jsonload.time.Moment;
import jsonload.time.TimeRules;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps, as the java.sql values that NiFi's writers read in the JVM's zone. */
final class TimeDecoder extends Decoder {
    /** Before this, java.sql's calendar and zones differ from java.time's, so values are built from their fields. */
    private static final int FIRST_MODERN_YEAR = 1971;

    private static final int NANOS_PER_MILLI = 1_000_000;

    private final RecordFieldType type;
    private final TimeRules rules;
    private final ZoneId jvmZone = ZoneId.systemDefault().normalized();

    TimeDecoder(RecordFieldType type, TimeRules rules) {
        super("a " + Spelling.fold(type.name()));
        this.type = type;
        this.rules = rules;
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, Reading reading) {
        Moment moment = read(scalar);
        if (moment == null) {
            return null;
        }
        LocalDate date = moment.date();
        if (type == RecordFieldType.TIME) {
            return toTime(moment);
        } else if (date == null || !TimeRules.isInRange(date)) {
            return null;
        }
        return type == RecordFieldType.DATE ? toDate(date) : toTimestamp(moment, date.getYear());
    }

    private @Nullable Moment read(Object scalar) {
        if (type != RecordFieldType.TIME) {
            return rules.readValue(scalar, type == RecordFieldType.DATE);
        }
        return scalar instanceof Moment moment
                ? moment
                : rules.readTime(scalar.toString().strip());
    }

    private Date toDate(LocalDate date) {
        return date.getYear() < FIRST_MODERN_YEAR
                ? Date.valueOf(date)
                : new Date(date.atStartOfDay(jvmZone).toInstant().toEpochMilli());
    }

    private @Nullable Timestamp toTimestamp(Moment moment, int year) {
        Instant instant = moment.toInstant(rules.zone());
        if (instant == null) {
            return null;
        }
        Timestamp timestamp = Timestamp.from(instant);
        if (year >= FIRST_MODERN_YEAR) {
            return timestamp;
        }
        LocalDateTime local = LocalDateTime.ofInstant(instant, jvmZone);
        Timestamp old = timestamp.toLocalDateTime().equals(local) ? timestamp : Timestamp.valueOf(local);
        return old.toLocalDateTime().equals(local) ? old : null;
    }

    private @Nullable Time toTime(Moment moment) {
        LocalTime time = moment.time();
        if (time == null) {
            return null;
        }
        if (moment.zone() != null) {
            LocalDate day = Objects.requireNonNullElse(moment.date(), LocalDate.EPOCH);
            time = ZonedDateTime.of(day, time, moment.zone())
                    .withZoneSameInstant(rules.zone())
                    .toLocalTime();
        }
        return new Time(Time.valueOf(time).getTime() + time.getNano() / NANOS_PER_MILLI);
    }

    @Override
    protected String expected(Object scalar) {
        Moment moment = read(scalar);
        if (moment != null && moment.date() != null && !TimeRules.isInRange(moment.date())) {
            return "a date in the years 1 to 9999, and not from 5 to 14 October 1582";
        } else if (moment != null && moment.date() != null) {
            return "a date and time that exists in the zone %s (property Time Zone)".formatted(rules.zone());
        }
        if (type != RecordFieldType.TIME && Numbers.parse(scalar.toString()) != null) {
            return "a date or timestamp (set Epoch Unit to what the number counts)";
        }
        return switch (type) {
            case DATE -> "a real date, in ISO 8601 or as Date Format says";
            case TIME -> "a time of day, in ISO 8601 or as Time Format says";
            default -> "a real date and time, in ISO 8601 or as Timestamp Format or Date Format says";
        };
    }
}
