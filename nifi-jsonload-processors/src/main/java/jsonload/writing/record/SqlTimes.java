package jsonload.writing.record;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;

/** Makes the java.sql values that NiFi's writers read in the JVM's zone. */
final class SqlTimes {
    /** Before this, java.sql's calendar and zones differ from java.time's, so values are built from their fields. */
    static final int FIRST_MODERN_YEAR = 1971;

    static final long FIRST_MODERN_SECOND = 366 * 86_400;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final ZoneId jvmZone = ZoneId.systemDefault().normalized();

    /** The record's value for a date or time, a Misfit when there is none, and any other value as it is. */
    Object convert(Object value) {
        if (value instanceof Instant instant) {
            return toTimestamp(instant);
        }
        return switch (value) {
            case LocalDate date ->
                date.getYear() < FIRST_MODERN_YEAR
                        ? Date.valueOf(date)
                        : new Date(date.atStartOfDay(jvmZone).toInstant().toEpochMilli());
            case LocalTime time -> new Time(Time.valueOf(time).getTime() + time.getNano() / NANOS_PER_MILLI);
            case LocalDateTime local -> toTimestamp(local);
            default -> value;
        };
    }

    private Object toTimestamp(Instant instant) {
        Timestamp timestamp = Timestamp.from(instant);
        if (instant.getEpochSecond() >= FIRST_MODERN_SECOND) {
            return timestamp;
        }
        LocalDateTime local = LocalDateTime.ofInstant(instant, jvmZone);
        return timestamp.toLocalDateTime().equals(local) ? timestamp : toTimestamp(local);
    }

    private Object toTimestamp(LocalDateTime local) {
        Timestamp timestamp = Timestamp.valueOf(local);
        return timestamp.toLocalDateTime().equals(local)
                ? timestamp
                : new Misfit(
                        Fault.Kind.TYPE,
                        "a record cannot hold the time %s, which the JVM's zone %s lacks".formatted(local, jvmZone));
    }
}
