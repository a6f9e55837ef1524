package jsonload.planning.plan;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.Target;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.Route;
import jsonload.reading.json.Router;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows whose keys are all columns.
 *
 * @param targets each of these goes through the row once, for the columns, operands and paths that the options name
 * @param columns the names of the plan's columns
 */
record AllKeysReader(JsonValueReader values, List<Target> targets, List<String> columns) implements RowReader {
    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        if (parser.token() != TokenType.OBJECT) {
            row.start();
            return ARRAY_ROW;
        }
        // A sink that does not copy the row's bytes reads the members itself, and has its own router for that.
        Router router = row.context.keepsBytes() && isRoutable() ? row.routerOfAllKeys(this) : null;
        // A key may be there twice inside a value that is read whole.
        @Nullable Object[] routed = router == null || parser.mayRepeatKeys() ? null : router.slotsOf(parser);
        if (routed == null) {
            row.start();
        } else {
            row.slots = routed;
        }
        Object read = values.read(parser);
        if (!(read instanceof JsonContainer members)) {
            return ((Misfit) read).toFault();
        }
        row.members = members;
        row.isRouted = routed != null;
        if (routed == null) {
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).read(members.open(parser), row.slots, row.context);
            }
            if (router != null) {
                router.learn(parser);
            }
        }
        return null;
    }

    /** A route takes one way through the keys of a row. */
    private boolean isRoutable() {
        return targets.isEmpty() || (targets.size() == 1 && targets.getFirst() instanceof ObjectTarget);
    }

    /** Does what the one target does, and gathers the {@link Namesake}s in a slot. */
    Route route(int slot) {
        return Route.ofObjects(key -> {
            Route own = targets.isEmpty() ? Route.SKIP : ((ObjectTarget) targets.getFirst()).routeOf(key);
            return columns.contains(key) ? Namesake.gathering(columns.indexOf(key), own, slot) : own;
        });
    }
}
