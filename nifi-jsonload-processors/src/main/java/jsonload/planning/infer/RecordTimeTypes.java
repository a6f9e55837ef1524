package jsonload.planning.infer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jsonload.model.type.ColumnType;
import jsonload.planning.time.Moment;
import jsonload.planning.time.TimePattern;
import jsonload.planning.time.TimeRules;
import jsonload.reading.json.JsonString;

/** A record's column is a date or time where a format is set that fits all of its strings. */
record RecordTimeTypes(TimeRules rules) implements TimeTypes {
    private static final int TIMESTAMP = 1;
    private static final int DATE = 2;
    private static final int TIME = 4;

    /** A record's time of day has no finer unit. */
    private static final int NANOS_PER_MILLI = 1_000_000;

    @Override
    public int fitting(int candidates, JsonString string) {
        if (!rules.hasPatterns()) {
            return 0;
        }
        String text = string.text();
        return fitting(candidates & TIMESTAMP, rules.timestamps(), text)
                | fitting(candidates & DATE, rules.dates(), text)
                | fitting(candidates & TIME, rules.times(), text);
    }

    private int fitting(int candidate, List<TimePattern> patterns, String text) {
        Moment moment = candidate == 0 ? null : rules.parseByPatterns(patterns, text);
        return moment == null ? 0 : candidate & fitting(moment);
    }

    @Override
    public int fitting(Moment moment) {
        if (moment.date() == null) {
            return requireNonNull(moment.time()).getNano() % NANOS_PER_MILLI == 0 ? TIME : 0;
        }
        return !rules.exists(moment) ? 0 : moment.time() == null ? TIMESTAMP | DATE : TIMESTAMP;
    }

    /** Text that fits both formats is a timestamp, and computed dates without a time are dates. */
    @Override
    public ColumnType typeOf(int fitting, boolean computed) {
        if ((fitting & DATE) != 0 && (computed || (fitting & TIMESTAMP) == 0)) {
            return ColumnType.DATE;
        }
        return (fitting & TIMESTAMP) != 0 ? ColumnType.TIMESTAMP : fitting == TIME ? ColumnType.TIME : ColumnType.TEXT;
    }
}
