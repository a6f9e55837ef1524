package jsonload.planning.plan;

import java.util.List;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.Target;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Reads rows whose keys are all columns. */
final class AllKeysReader implements RowReader {
    private final JsonValueReader values;
    private final List<Target> targets;

    /** What the targets want of each key. */
    private final Function<String, Route> byKey;

    /** Each target goes through the row once, for the columns, operands and paths that the options name. */
    AllKeysReader(JsonValueReader values, List<Target> targets) {
        this.values = values;
        this.targets = targets;
        this.byKey = key -> targets.stream()
                .map(target -> target instanceof ObjectTarget keys ? keys.routeOf(key) : Route.REFUSE)
                .reduce(Route.SKIP, Route::both);
    }

    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        boolean isRouted = row.startWithAllKeys(byKey, parser);
        if (parser.token() != TokenType.OBJECT) {
            return ARRAY_ROW;
        }
        Object read = values.read(parser);
        if (!(read instanceof JsonContainer members)) {
            return ((Misfit) read).toFault();
        }
        row.members = members;
        for (int i = 0; i < targets.size() && !isRouted; i++) {
            targets.get(i).read(members.open(parser), row.slots, row.context);
        }
        return null;
    }
}
