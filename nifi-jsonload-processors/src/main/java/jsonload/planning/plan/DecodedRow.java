package jsonload.planning.plan;

import java.util.Arrays;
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

    List<NewKey> newKeys = List.of();
    Map<String, @Nullable Object> unknown = Map.of();

    private final int width;

    /** {@link #startWithAllKeys} and {@link #readMembers} share this router, because no plan calls both. */
    private @Nullable Router router;

    private boolean routesUnknown;
    private boolean areMembersRouted;

    private final SinkRoutes sink;
    private boolean hasSinksRoute;

    /** Whether the row has a key that may get a column, even if it has no value yet or its sink knows it already. */
    boolean mayGetColumn;

    DecodedRow(DecodeContext context, int width, SinkRoutes sink) {
        this.sink = sink;
        this.context = context;
        this.width = width;
    }

    private Route routeOfUnknown(KeyPath key) {
        Route own = sink.routeOfUnknown(key);
        hasSinksRoute |= own != null;
        return own != null ? own : UnknownMember.routeTo(key, width);
    }

    void start() {
        mayGetColumn = false;
        context.startRow();
        slots = new Object[width];
    }

    /** Starts a row whose members are all kept, and tells whether it was routed. If so, the slots of the plan and of the sink are filled already. The function gives the plan's route for each key. */
    boolean startWithAllKeys(Function<String, Route> byKey, RowParser parser) {
        if (router == null) {
            router = new Router(
                    Route.ofObjects(key -> Route.both(sink.routeOfMember(key, width), byKey.apply(key))),
                    width + sink.memberSlotCount(),
                    context);
        }
        // A row is read again without routes if a value that was read whole may repeat a key. The same holds
        // if a value became null, because the sink's decoders must be strict even when Strict Mode is off.
        @Nullable Object[] routed = parser.mayRepeatKeys() || context.nulled() > 0 ? null : router.slotsOf(parser);
        areMembersRouted = routed != null;
        if (routed == null) {
            start();
        } else {
            slots = routed;
        }
        return areMembersRouted;
    }

    /** See {@link AcceptedRow#memberSlots}. */
    @Nullable
    Object @Nullable [] memberSlots() {
        return !areMembersRouted ? null : width == 0 ? slots : Arrays.copyOfRange(slots, width, slots.length);
    }

    void learnMembers(RowParser parser) {
        if (members != null && !areMembersRouted && router != null) {
            router.learn(parser);
        }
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
