package jsonload.planning.plan;

import jsonload.model.name.KeyPath;
import jsonload.reading.json.Route;
import org.jspecify.annotations.Nullable;

/** What the receiver of rows wants of their members beyond the plan's columns. One router reads a row for both. */
public interface SinkRoutes {
    SinkRoutes NONE = new SinkRoutes() {};

    /** Lets a sink avoid being given every value of a key that no column takes. Returns a route that accepts the values which the sink does not need to see, or null if it needs them all. */
    default @Nullable Route routeOfUnknown(KeyPath key) {
        return null;
    }

    /** Where the plan keeps every key: the route for one of the row's own members. It may fill the {@link #memberSlotCount} slots that start at the given one. */
    default Route routeOfMember(String key, int firstSlot) {
        return Route.REFUSE;
    }

    default int memberSlotCount() {
        return 0;
    }
}
