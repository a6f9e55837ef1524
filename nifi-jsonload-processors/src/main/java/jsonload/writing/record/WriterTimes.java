package jsonload.writing.record;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Optional;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.field.StandardFieldConverterRegistry;
import org.apache.nifi.serialization.record.util.DataTypeUtils;

/**
 * Checks that a date or time is still the same after the conversions that NiFi's writers make. They go through the JVM's
 * wall clock, and mix two calendars in ways that differ between releases, so the host's own converters are asked.
 */
final class WriterTimes {
    private static final Optional<String> DAY = Optional.of("uuuu-MM-dd");
    private static final Optional<String> WALL_CLOCK = Optional.of("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS");

    private final ZoneId jvmZone = ZoneId.systemDefault().normalized();
    private final SqlTimes times = new SqlTimes();
    private final WriterType writer;

    WriterTimes(WriterType writer) {
        this.writer = writer;
    }

    /** As {@link SqlTimes#convert}, but with a Misfit for a value that the writer would change. */
    Object convert(Object value) {
        Object held = times.convert(value);
        boolean changes = writer != WriterType.UNKNOWN
                && ((value instanceof Instant instant
                                && held instanceof Timestamp timestamp
                                && changes(instant, timestamp))
                        || (value instanceof LocalDate day && changes(day, held)));
        return changes
                ? new Misfit(
                        Fault.Kind.TYPE,
                        "NiFi's Record Writer would change %s, which is too old for it or lies in the hour that the JVM's zone %s repeats; without a Record Writer, or as a STRING, it is kept"
                                .formatted(value, jvmZone))
                : held;
    }

    private boolean changes(Instant instant, Timestamp held) {
        ZoneRules rules = jvmZone.getRules();
        if (instant.getEpochSecond() >= SqlTimes.FIRST_MODERN_SECOND
                && (rules.isFixedOffset() || rules.getTransition(LocalDateTime.ofInstant(instant, jvmZone)) == null)) {
            return false;
        }
        Timestamp converted = asHost(Timestamp.class, held, Optional.empty());
        return converted.getTime() != instant.toEpochMilli()
                || (writer != WriterType.AVRO
                        && !LocalDateTime.parse(asHost(String.class, converted, WALL_CLOCK))
                                .atZone(jvmZone)
                                .toInstant()
                                .equals(instant));
    }

    private boolean changes(LocalDate day, Object held) {
        return day.getYear() < SqlTimes.FIRST_MODERN_YEAR
                && !(writer == WriterType.AVRO
                        ? asHost(LocalDate.class, held, Optional.empty()).equals(day)
                        : asHost(
                                        String.class,
                                        DataTypeUtils.convertType(held, RecordFieldType.DATE.getDataType(), ""),
                                        DAY)
                                .equals(day.toString()));
    }

    private static <T> T asHost(Class<T> type, Object value, Optional<String> pattern) {
        return StandardFieldConverterRegistry.getRegistry()
                .getFieldConverter(type)
                .convertField(value, pattern, "");
    }
}
