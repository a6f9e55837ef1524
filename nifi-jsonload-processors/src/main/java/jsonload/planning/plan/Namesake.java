package jsonload.planning.plan;

import java.util.ArrayList;
import java.util.List;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** A member of a row whose key is the name of one of the plan's columns, with the range of its value in the row's text. */
public record Namesake(int column, int from, int to) {
    /** Stands in a slot of its own while a row is routed. */
    private record Routed(List<Namesake> members) {}

    /** A route that does what another does, and gathers the member in a slot. It refuses a container that the other would go into. */
    static Route gathering(int column, Route own, int slot) {
        return kind -> {
            Route.Call read = Route.Call.of(own.actionFor(kind));
            return read == null
                    ? null
                    : (Route.Call) (value, slots, context) -> {
                        gather(column, value, kind.isContainer(), slots, slot);
                        return read.read(value, slots, context);
                    };
        };
    }

    private static void gather(int column, RowParser value, boolean isContainer, @Nullable Object[] slots, int slot) {
        Routed found = slots[slot] instanceof Routed earlier ? earlier : new Routed(new ArrayList<>(2));
        slots[slot] = found;
        found.members.add(new Namesake(column, value.tokenStart(), isContainer ? value.end() : value.position()));
    }

    /** The members that a slot has gathered, in the row's order. */
    static List<Namesake> routed(@Nullable Object slot) {
        return slot instanceof Routed found ? found.members : List.of();
    }
}
