package jsonload.planning.source;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Misfit;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.decode.ForwardingDecoder;
import jsonload.planning.expression.ExprType;
import jsonload.planning.time.EpochUnit;
import jsonload.planning.time.Moment;
import jsonload.reading.extract.JsonInString;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Stands before the decoder of a column. In an event without a schema, it reads a value as Debezium writes those of such a column. */
public final class UntypedEventDecoder extends ForwardingDecoder {
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]+={0,2}");
    private static final int MILLIS = 3;
    private static final int MICROS = 6;

    /**
     * What the events of one table are read by.
     *
     * @param hasTwoUnits whether the table has columns whose times Debezium counts in milliseconds, and others in microseconds
     */
    public record Rules(@Nullable EpochUnit unit, @Nullable DecimalHandling decimals, boolean hasTwoUnits) {
        public static Rules of(List<Column> columns, @Nullable EpochUnit unit, @Nullable DecimalHandling decimals) {
            return new Rules(
                    unit,
                    decimals,
                    columns.stream()
                                    .filter(column -> column.storage() != null)
                                    .map(Rules::digitsCountedIn)
                                    .filter(digits -> digits > 0)
                                    .distinct()
                                    .count()
                            > 1);
        }

        /** The digits of a second that Debezium's numbers for a column count, or 0. */
        private static int digitsCountedIn(Column column) {
            int digits = column.type() instanceof ColumnType.Timestamp timestamp && !timestamp.zoned()
                    ? timestamp.digits()
                    : column.type() instanceof ColumnType.Time time
                            ? time.digits()
                            : isInterval(column) ? MICROS : ColumnType.NANO_DIGITS;
            return digits <= MILLIS ? MILLIS : digits < ColumnType.NANO_DIGITS ? MICROS : 0;
        }
    }

    private final ColumnType type;

    private final Rules rules;

    /** For an array, the decoder of one in such an event. */
    private final @Nullable Decoder array;

    private UntypedEventDecoder(ColumnType type, Decoder standard, Rules rules, @Nullable Decoder array) {
        super(standard);
        this.type = type;

        this.rules = rules;
        this.array = array;
    }

    /** Gives the standard decoder where Debezium writes the column's values as plain JSON. */
    public static Decoder before(Decoder standard, Column column, Rules rules, Decoders decoders) {
        boolean isInterval = isInterval(column);
        if (column.type() instanceof ColumnType.ArrayOf(ColumnType element, boolean nullable)) {
            ColumnType own = isInterval ? ColumnType.INTERVAL : element;
            return isCoded(own)
                    ? new UntypedEventDecoder(
                            column.type(),
                            standard,
                            rules,
                            Decoders.arrayOf(new UntypedEventDecoder(own, decoders.of(own), rules, null), nullable))
                    : standard;
        }
        ColumnType own = isInterval ? ColumnType.INTERVAL : column.type();
        return isCoded(own) ? new UntypedEventDecoder(own, standard, rules, null) : standard;
    }

    private static boolean isInterval(Column column) {
        return column.storage() != null && column.storage().sqlType().startsWith("interval");
    }

    private static boolean isCoded(ColumnType type) {
        return ExprType.of(type) == ExprType.NUMBER
                || ExprType.of(type) == ExprType.MOMENT
                || type instanceof ColumnType.Json
                || type.equals(ColumnType.INTERVAL);
    }

    @Override
    protected Object readNull(RowParser parser, DecodeContext context) {
        return standard.read(parser, context);
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        if (!context.source().isUntypedEvent()) {
            return standard.read(parser, context);
        } else if (array != null) {
            return array.read(parser, context);
        } else if (type instanceof ColumnType.Json) {
            RowParser inner = parser.isString() ? JsonInString.openValue(parser.tokenText(), parser) : null;
            return standard.read(inner != null ? inner : parser, context);
        } else if (ExprType.of(type) != ExprType.NUMBER) {
            return parser.token().isNumber() ? readCount(parser, context) : standard.read(parser, context);
        } else if (parser.token() == TokenType.OBJECT) {
            JsonValue object = parser.value();
            return convert(() -> LogicalTypes.scaledOf(object.open(parser)), parser, context);
        }
        return parser.isString() && rules.decimals != DecimalHandling.STRING && mayBeBase64(parser.tokenText())
                ? readBase64(parser, context)
                : standard.read(parser, context);
    }

    /** The word Infinity happens to be valid Base64, so in a column of floats it is taken as the number. */
    private boolean mayBeBase64(String text) {
        return text.length() % 4 == 0
                && BASE64.matcher(text).matches()
                && !(type instanceof ColumnType.Floating && text.equals("Infinity"));
    }

    private Object readBase64(RowParser parser, DecodeContext context) {
        Integer scale = type instanceof ColumnType.Decimal decimal
                ? Integer.valueOf(decimal.scale())
                : type instanceof ColumnType.Whole ? Integer.valueOf(0) : null;
        if (rules.decimals == null || scale == null) {
            // Strict Mode must not make null of it, since the setting is at fault and not the value.
            return new Misfit(
                    Fault.Kind.SHAPE,
                    Fault.quote(parser.tokenText()) + " may be the Base64 of a decimal. "
                            + (rules.decimals == null
                                    ? "Set Decimal Handling Mode as the connector has it"
                                    : "Decimal Handling Mode = precise needs a column with a scale")
                            + ", or send the events with their schemas");
        }
        return convert(() -> LogicalTypes.decimalOf(parser, scale), parser, context);
    }

    private Object readCount(RowParser parser, DecodeContext context) {
        EpochUnit unit = rules.unit;
        if (type instanceof ColumnType.Date) {
            return convert(() -> momentOf(EpochCounts.dateOf(LogicalTypes.countOf(parser))), parser, context);
        } else if (unit == null) {
            return new Misfit(
                    Fault.Kind.SHAPE,
                    "the number " + parser.tokenText()
                            + " has no unit. Set Epoch Unit to what it counts, or send the events with their schemas");
        } else if (rules.hasTwoUnits && !(type instanceof ColumnType.Timestamp timestamp && timestamp.zoned())) {
            throw new LoadFailure(
                    "The table has time, timestamp or interval columns of both three and six digits, which Debezium counts in different units, so one Epoch Unit cannot serve. Set schemas.enable in the connector");
        }
        return convert(
                () -> {
                    long count = LogicalTypes.countOf(parser);
                    return type instanceof ColumnType.Time
                            ? momentOf(EpochCounts.timeOf(count, unit.digits()))
                            : type instanceof ColumnType.Timestamp
                                    ? momentOf(EpochCounts.timestampOf(count, unit.digits()))
                                    : EpochCounts.durationOf(count, MICROS).toString();
                },
                parser,
                context);
    }

    private Object momentOf(Object time) {
        return switch (time) {
            case LocalDate date -> Moment.of(date);
            case LocalTime clock -> new Moment(null, clock, null);
            case LocalDateTime local ->
                new Moment(
                        local.toLocalDate(),
                        local.toLocalTime(),
                        type instanceof ColumnType.Timestamp own && own.zoned() ? ZoneOffset.UTC : null);
            default -> time;
        };
    }

    private Object convert(Supplier<Object> value, RowParser parser, DecodeContext context) {
        try {
            return standard.convert(value.get(), parser, context);
        } catch (MalformedWrapper e) {
            return new Misfit(Fault.Kind.SHAPE, e.toFault().reason());
        }
    }
}
