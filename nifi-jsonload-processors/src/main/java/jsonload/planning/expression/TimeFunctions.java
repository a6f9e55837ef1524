package jsonload.planning.expression;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.planning.time.EpochUnit;
import jsonload.planning.time.Moment;

/** Functions on dates and times. They work on the clock of Time Zone. */
final class TimeFunctions {
    private static final List<ExprType> MOMENTS = List.of(ExprType.MOMENT);

    private interface PatternBody {
        Object apply(Object value, MySqlPattern pattern, Evaluation row);
    }

    private TimeFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        for (String name : List.of("now", "current_timestamp")) {
            catalog.add(
                    name,
                    ExprType.MOMENT,
                    0,
                    1,
                    List.of(ExprType.NUMBER),
                    (values, row) -> now(values.length == 0 ? 0 : Casts.count(values[0]), row));
        }
        for (String name : List.of("current_date", "curdate")) {
            catalog.add(
                    name,
                    ExprType.MOMENT,
                    0,
                    0,
                    MOMENTS,
                    (values, row) -> Moment.of(LocalDate.ofInstant(row.now(), row.times.zone())));
        }
        Map.of(
                        "from_second",
                        EpochUnit.SECONDS,
                        "from_millisecond",
                        EpochUnit.MILLIS,
                        "from_microsecond",
                        EpochUnit.MICROS)
                .forEach((name, unit) -> catalog.add(
                        name,
                        ExprType.MOMENT,
                        1,
                        1,
                        List.of(ExprType.NUMBER),
                        (values, row) -> fromEpoch(values[0], unit, row)));
        catalog.add("to_date", ExprType.MOMENT, 1, 1, MOMENTS, (values, row) -> Moment.of(date(values[0], row)));
        Map.of(
                        "hour",
                        ChronoField.HOUR_OF_DAY,
                        "minute",
                        ChronoField.MINUTE_OF_HOUR,
                        "second",
                        ChronoField.SECOND_OF_MINUTE)
                .forEach((name, field) -> catalog.add(
                        name,
                        ExprType.NUMBER,
                        1,
                        1,
                        MOMENTS,
                        (values, row) -> BigDecimal.valueOf(
                                time(Casts.moment(values[0], row.times)).get(field))));
        catalog.add("date", ExprType.MOMENT, 1, 1, MOMENTS, (values, row) -> Moment.of(date(values[0], row)));
        catalog.add(
                "year",
                ExprType.NUMBER,
                1,
                1,
                MOMENTS,
                (values, row) -> BigDecimal.valueOf(date(values[0], row).getYear()));
        catalog.add(
                "month",
                ExprType.NUMBER,
                1,
                1,
                MOMENTS,
                (values, row) -> BigDecimal.valueOf(date(values[0], row).getMonthValue()));
        catalog.add(
                "day",
                ExprType.NUMBER,
                1,
                1,
                MOMENTS,
                (values, row) -> BigDecimal.valueOf(date(values[0], row).getDayOfMonth()));

        addPatternsTo(catalog);
    }

    private static void addPatternsTo(FunctionCatalog catalog) {
        catalog.addLazy(
                "date_format",
                ExprType.TEXT,
                2,
                2,
                List.of(ExprType.MOMENT, ExprType.TEXT),
                nodes -> withPattern(
                        nodes, (value, pattern, row) -> format(Casts.moment(value, row.times), pattern, row)));
        catalog.addLazy(
                "str_to_date",
                ExprType.MOMENT,
                2,
                2,
                List.of(ExprType.TEXT),
                nodes -> withPattern(nodes, (value, pattern, row) -> pattern.parse(Casts.text(value))));
        catalog.addLazy(
                "from_unixtime",
                ExprType.ANY,
                1,
                2,
                List.of(ExprType.NUMBER, ExprType.TEXT),
                nodes -> nodes.length == 1
                        ? FunctionCatalog.passingNull(
                                nodes, (values, row) -> fromEpoch(values[0], EpochUnit.SECONDS, row))
                        : withPattern(
                                nodes,
                                (value, pattern, row) ->
                                        format(fromEpoch(value, EpochUnit.SECONDS, row), pattern, row)));
        catalog.addLazy(
                "unix_timestamp",
                ExprType.NUMBER,
                0,
                2,
                List.of(ExprType.TEXT),
                nodes -> nodes.length < 2
                        ? FunctionCatalog.passingNull(
                                nodes,
                                (values, row) -> toSeconds(
                                        values.length == 0 ? now(0, row) : Casts.moment(values[0], row.times), row))
                        : withPattern(
                                nodes, (value, pattern, row) -> toSeconds(pattern.parse(Casts.text(value)), row)));
    }

    private static Node withPattern(Node[] nodes, PatternBody body) {
        Function<String, MySqlPattern> patterns = FunctionCatalog.keepingLast(MySqlPattern::new);
        return FunctionCatalog.passingNull(
                nodes, (values, row) -> body.apply(values[0], patterns.apply(Casts.text(values[1])), row));
    }

    private static Moment now(int digits, Evaluation row) {
        int unit = (int) Math.pow(10, ColumnType.NANO_DIGITS - Math.clamp(digits, 0, ColumnType.NANO_DIGITS));
        return Moment.of(row.now().minusNanos(row.now().getNano() % unit).atZone(row.times.zone()));
    }

    static LocalDate date(Object value, Evaluation row) {
        LocalDate date = (value instanceof Moment moment ? moment : Casts.moment(value, row.times)).date();
        if (date == null) {
            throw Uncomputable.expected("a date", value);
        }
        return date;
    }

    static LocalTime time(Moment moment) {
        return Objects.requireNonNullElse(moment.time(), LocalTime.MIDNIGHT);
    }

    private static String format(Moment moment, MySqlPattern pattern, Evaluation row) {
        return pattern.format(date(moment, row).atTime(time(moment)));
    }

    private static Moment fromEpoch(Object count, EpochUnit unit, Evaluation row) {
        Instant instant = unit.toInstant(Casts.operand(count));
        if (instant == null) {
            throw Uncomputable.expected(Spelling.fold(unit.name()) + " since 1970, up to the year 9999", count);
        }
        return Moment.of(instant.atZone(row.times.zone()));
    }

    private static BigDecimal toSeconds(Moment moment, Evaluation row) {
        Instant instant = Casts.instant(moment, row.times);
        BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond());
        return instant.getNano() == 0
                ? seconds
                : seconds.add(BigDecimal.valueOf(instant.getNano(), 9).stripTrailingZeros());
    }
}
