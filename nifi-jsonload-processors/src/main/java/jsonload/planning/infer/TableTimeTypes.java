package jsonload.planning.infer;

import java.util.regex.Pattern;
import jsonload.model.type.ColumnType;
import jsonload.planning.time.FixedDigits;
import jsonload.planning.time.Moment;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.JsonString;
import org.jspecify.annotations.Nullable;

/** A table's column is a date or time where all its strings are one kind of it, in plain ISO 8601 or in a set format. */
public record TableTimeTypes(TimeRules rules, boolean hasInstants) implements TimeTypes {
    private static final int DATE = 1;
    private static final int TIME = 2;
    private static final int LOCAL = 4;
    private static final int INSTANT = 8;
    /** No time is longer, and a long text is not worth decoding. */
    private static final int MAX_LENGTH = 4096;

    private static final int DIGITS = 6;
    private static final int NANOS_PER_MICRO = 1000;
    private static final Pattern ISO = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?(?:Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");

    @Override
    public int fitting(int candidates, JsonString string) {
        Moment moment = momentOf(string);
        return moment == null ? 0 : candidates & fitting(moment);
    }

    /** Null unless the string is a date or time of a kind that the database has a type for. */
    public @Nullable Moment momentOf(JsonString string) {
        // A format for times of day would be asked before ISO 8601, which the fixed form does not know.
        FixedDigits form = rules.times().isEmpty()
                ? rules.formOf(string.bytes(), string.start(), string.start() + string.length(), false)
                : null;
        Moment moment =
                form == null || form.fractionDigits() > DIGITS ? null : form.momentAt(string.bytes(), string.start());
        return moment != null ? ifStorable(moment) : string.length() > MAX_LENGTH ? null : momentOf(string.text());
    }

    public @Nullable Moment momentOf(String text) {
        Moment moment = rules.parseAny(text);
        // The column's decoder decides, since a format takes the place of ISO 8601 for its type.
        return ifStorable(
                moment == null && ISO.matcher(text).matches() ? rules.readValue(text, text.indexOf(':') < 0) : moment);
    }

    private @Nullable Moment ifStorable(@Nullable Moment moment) {
        return moment == null || (moment.zone() != null && (!hasInstants || moment.date() == null)) ? null : moment;
    }

    /** Whether a moment is of the kind that a column of this type was made for. A date is a timestamp without an offset too. */
    public boolean suits(Moment moment, ColumnType type) {
        int kinds = type instanceof ColumnType.Timestamp timestamp
                ? timestamp.zoned() ? INSTANT : LOCAL | DATE
                : type instanceof ColumnType.Date ? DATE : TIME;
        return (fitting(moment) & kinds) != 0;
    }

    @Override
    public int fitting(Moment moment) {
        if ((moment.time() != null && moment.time().getNano() % NANOS_PER_MICRO != 0)
                || (moment.date() != null && !TimeRules.isInRange(moment.date()))) {
            return 0;
        }
        return moment.date() == null
                ? TIME
                : moment.time() == null ? DATE : moment.zone() != null && hasInstants ? INSTANT : LOCAL;
    }

    @Override
    public ColumnType typeOf(int fitting, boolean computed) {
        return switch (fitting) {
            case DATE -> ColumnType.DATE;
            case TIME -> new ColumnType.Time(DIGITS);
            case LOCAL, INSTANT -> new ColumnType.Timestamp(fitting == INSTANT, DIGITS);
            default -> ColumnType.TEXT;
        };
    }
}
