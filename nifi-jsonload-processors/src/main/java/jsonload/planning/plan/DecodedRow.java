package jsonload.planning.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import jsonload.model.name.KeyPath;
import jsonload.model.value.DecodeContext;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.Route;
import jsonload.reading.json.Router;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** What has been read of the current row. One instance serves every row of a pass. */
final class DecodedRow {
    final DecodeContext context;

    /** The first few keys that no column took, over all the rows so far. */
    final Set<String> ignoredKeys = new LinkedHashSet<>(0);

    @Nullable
    Object[] slots = {};

    @Nullable
    JsonContainer members;

    /** Whether a router has read those members. */
    boolean isRouted;

    List<NewKey> newKeys = List.of();
    Map<String, @Nullable Object> unknown = Map.of();

    private final int width;
    private @Nullable Router router;
    private boolean routesUnknown;

    private final Function<KeyPath, @Nullable Route> sinksRoutes;
    private boolean hasSinksRoute;

    /** Whether the row has a key that may get a column, even if it has no value yet or its sink knows it already. */
    boolean mayGetColumn;

    DecodedRow(DecodeContext context, int width, Function<KeyPath, @Nullable Route> sinksRoutes) {
        this.sinksRoutes = sinksRoutes;
        this.context = context;
        this.width = width;
    }

    private Route routeOfUnknown(KeyPath key) {
        Route own = sinksRoutes.apply(key);
        hasSinksRoute |= own != null;
        return own != null ? own : UnknownMember.routeTo(key, width);
    }

    Router routerOfAllKeys(AllKeysReader reader) {
        if (router == null) {
            router = new Router(reader.route(width), reader.columns().isEmpty() ? width : width + 1, context);
        }
        return router;
    }

    /** See {@link AcceptedRow#namesakes}. */
    @Nullable
    List<Namesake> namesakes() {
        return !isRouted ? null : slots.length > width ? Namesake.routed(slots[width]) : List.of();
    }

    void start() {
        mayGetColumn = false;
        context.startRow();
        slots = new Object[width];
    }

    /** Starts a row that is an object, and reads its members into the slots. Returns the members that nothing took, if asked to. */
    List<UnknownMember> readMembers(ObjectTarget keys, RowParser parser, boolean wantsUnknown) {
        if (router == null || routesUnknown != wantsUnknown) {
            routesUnknown = wantsUnknown;
            router = new Router(
                    keys.routeOfObjects(key -> wantsUnknown ? routeOfUnknown(key) : Route.SKIP),
                    width + (wantsUnknown ? 1 : 0),
                    context);
        }
        @Nullable Object[] routed = router.slotsOf(parser);
        if (routed == null) {
            start();
            List<UnknownMember> read = keys.readMembers(parser, slots, context, wantsUnknown);
            router.learn(parser);
            return read;
        }
        slots = routed;
        mayGetColumn = hasSinksRoute;
        return wantsUnknown ? UnknownMember.takeRouted(routed, width) : List.of();
    }
}
