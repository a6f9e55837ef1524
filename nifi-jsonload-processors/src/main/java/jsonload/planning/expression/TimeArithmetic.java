package jsonload.planning.expression;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jsonload.model.fault.Spelling;
import jsonload.planning.time.Moment;
import jsonload.planning.time.Zones;

/** Functions that move a date or time, or measure between two. */
final class TimeArithmetic {
    private static final Map<String, TemporalUnit> UNITS = new TreeMap<>(Map.of(
            "microsecond",
            ChronoUnit.MICROS,
            "millisecond",
            ChronoUnit.MILLIS,
            "second",
            ChronoUnit.SECONDS,
            "minute",
            ChronoUnit.MINUTES,
            "hour",
            ChronoUnit.HOURS,
            "day",
            ChronoUnit.DAYS,
            "week",
            ChronoUnit.WEEKS,
            "month",
            ChronoUnit.MONTHS,
            "quarter",
            IsoFields.QUARTER_YEARS,
            "year",
            ChronoUnit.YEARS));

    private TimeArithmetic() {}

    static void addTo(FunctionCatalog catalog) {
        List<ExprType> moved = List.of(ExprType.MOMENT, ExprType.NUMBER, ExprType.TEXT);
        catalog.add("date_add", ExprType.MOMENT, 2, 3, moved, (values, row) -> move(values, 1, row));
        catalog.add("date_sub", ExprType.MOMENT, 2, 3, moved, (values, row) -> move(values, -1, row));
        catalog.add(
                "datediff",
                ExprType.NUMBER,
                2,
                2,
                List.of(ExprType.MOMENT),
                (values, row) -> BigDecimal.valueOf(ChronoUnit.DAYS.between(
                        TimeFunctions.date(values[1], row), TimeFunctions.date(values[0], row))));
        catalog.add(
                "date_trunc",
                ExprType.MOMENT,
                2,
                2,
                List.of(ExprType.TEXT),
                (values, row) -> isUnit(Casts.text(values[0]))
                        ? truncate(values[1], values[0], row)
                        : truncate(values[0], values[1], row));
        catalog.add("convert_tz", ExprType.MOMENT, 3, 3, List.of(ExprType.TEXT), TimeArithmetic::convert);
    }

    static boolean isUnit(String word) {
        return UNITS.containsKey(Spelling.fold(word));
    }

    private static TemporalUnit unit(Object word) {
        TemporalUnit unit = UNITS.get(Spelling.fold(Casts.text(word)));
        if (unit == null) {
            throw Uncomputable.expected("one of " + String.join(", ", UNITS.keySet()), word);
        }
        return unit;
    }

    private static LocalDateTime dateTime(Moment moment, Evaluation row) {
        return TimeFunctions.date(moment, row).atTime(TimeFunctions.time(moment));
    }

    private static Moment momentOf(LocalDateTime time, boolean dateOnly) {
        if (time.getYear() < 1 || time.getYear() > 9999) {
            throw Uncomputable.expected("a date in the years 1 to 9999", time);
        }
        return new Moment(time.toLocalDate(), dateOnly ? null : time.toLocalTime(), null);
    }

    private static Moment move(Object[] values, int sign, Evaluation row) {
        Moment moment = Casts.moment(values[0], row.times);
        TemporalUnit unit = values.length > 2 ? unit(values[2]) : ChronoUnit.DAYS;
        try {
            long amount = Math.multiplyExact(sign, Casts.operand(values[1]).longValueExact());
            // Hours are added to an instant, so that a clock change neither loses nor repeats one.
            if (moment.zone() != null && unit.isTimeBased()) {
                ZonedDateTime moved = Casts.instant(moment, row.times)
                        .atZone(row.times.zone())
                        .plus(amount, unit);
                momentOf(moved.toLocalDateTime(), false);
                return Moment.of(moved);
            }
            return momentOf(dateTime(moment, row).plus(amount, unit), moment.time() == null && unit.isDateBased());
        } catch (ArithmeticException | DateTimeException e) {
            throw Uncomputable.expected("a whole number that keeps the date in the years 1 to 9999", values[1]);
        }
    }

    private static Moment truncate(Object value, Object word, Evaluation row) {
        Moment moment = Casts.moment(value, row.times);
        LocalDateTime time = dateTime(moment, row);
        TemporalUnit unit = unit(word);
        LocalDateTime cut = time.truncatedTo(unit.isTimeBased() ? unit : ChronoUnit.DAYS);
        if (unit.isTimeBased() && moment.time() != null) {
            return new Moment(cut.toLocalDate(), cut.toLocalTime(), moment.zone());
        }
        return momentOf(
                switch (Spelling.fold(Casts.text(word))) {
                    case "week" -> cut.with(DayOfWeek.MONDAY);
                    case "month" -> cut.withDayOfMonth(1);
                    case "quarter" -> cut.with(IsoFields.DAY_OF_QUARTER, 1);
                    case "year" -> cut.withDayOfYear(1);
                    default -> cut;
                },
                moment.time() == null);
    }

    /** A time that has an offset of its own keeps its instant, whatever the first zone is. */
    private static Moment convert(Object[] values, Evaluation row) {
        Instant instant = Casts.moment(values[0], row.times).toInstant(zone(values[1]));
        if (instant == null) {
            throw Uncomputable.expected("a date and time that exists in the zone " + zone(values[1]), values[0]);
        }
        return momentOf(LocalDateTime.ofInstant(instant, zone(values[2])), false);
    }

    private static ZoneId zone(Object name) {
        try {
            return Zones.parse(Casts.text(name));
        } catch (DateTimeException e) {
            throw Uncomputable.expected("a zone such as Asia/Shanghai or +08:00", name);
        }
    }
}
