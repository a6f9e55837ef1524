package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.planning.expression.ExprType;
import jsonload.planning.option.Options;
import jsonload.planning.time.Moment;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.JsonNumber;
import jsonload.reading.json.JsonString;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Numbers;
import org.jspecify.annotations.Nullable;

/** Reads the versions in one column, those of rows and those that are stored. Threads share it. */
public final class VersionColumn {
    private static final Misfit MISSING =
            new Misfit(Fault.Kind.MISSING, "the value is missing or null, and a row needs one in its Version Column");

    final int index;
    private final String name;
    private final ColumnType type;
    private final TimeRules times;

    public VersionColumn(int index, String name, ColumnType type, TimeRules times) {
        ExprType kind = ExprType.of(type);
        boolean isText =
                type instanceof ColumnType.Text || type instanceof ColumnType.Union || type.equals(ColumnType.UNTYPED);
        if (!isText && kind != ExprType.NUMBER && (kind != ExprType.MOMENT || type instanceof ColumnType.Time)) {
            throw new BadSetting(
                    Options.VERSION_COLUMN.name(),
                    "the column " + Fault.quote(name) + " holds neither numbers, dates, timestamps nor text");
        }
        this.index = index;
        this.name = name;
        this.type = type;
        this.times = times;
    }

    /** Null when a row has a version. */
    public @Nullable Fault faultOf(@Nullable Object[] slots) {
        Object value = Slots.unwrap(slots[index]);
        if (value != null && of(value) != null) {
            return null;
        }
        String text = value instanceof JsonValue written ? written.text() : String.valueOf(value);
        return (value == null ? MISSING : Misfit.ofType("a number or a time as the version", Fault.quote(text), text))
                .inField(name)
                .toFault();
    }

    /** The row must have no fault. */
    Version of(PendingRow row) {
        return requireNonNull(of(requireNonNull(row.slots()[index])));
    }

    /** A time without a zone is compared on its own clock, for which UTC stands. */
    private @Nullable Version of(Object value) {
        return switch (value) {
            case Long number -> new Version(BigDecimal.valueOf(number), false);
            case BigDecimal number -> new Version(number, false);
            case Number number -> numberOf(number.toString());
            case JsonNumber number -> numberOf(number.text());
            case Instant instant -> Version.of(instant);
            case LocalDateTime local -> Version.of(local.toInstant(ZoneOffset.UTC));
            case LocalDate date -> of(date.atStartOfDay());
            case JsonString string -> ofText(string.text(), times);
            case String text -> ofText(text, times);
            case Moment moment -> instantOf(moment, times);
            default -> null;
        };
    }

    /** For a value as {@link KeyLookup} gives it. Null for one that is no version, which is below all others. */
    @Nullable
    Version ofStored(@Nullable Object value) {
        if (value instanceof String text && ExprType.of(type) == ExprType.MOMENT) {
            return ofText(text, TimeRules.ISO);
        }
        return value == null ? null : of(value);
    }

    private static @Nullable Version numberOf(String text) {
        BigDecimal number = Numbers.parse(text);
        return number == null ? null : new Version(number, false);
    }

    private static @Nullable Version ofText(String text, TimeRules rules) {
        Version number = numberOf(text);
        if (number != null) {
            return number;
        }
        Moment moment = rules.readValue(text, false);
        moment = moment != null ? moment : rules.withoutPatterns().readValue(text, false);
        return moment == null ? null : instantOf(moment, rules);
    }

    private static @Nullable Version instantOf(Moment moment, TimeRules rules) {
        Instant instant = moment.toInstant(rules.zone());
        return instant == null ? null : Version.of(instant);
    }
}
