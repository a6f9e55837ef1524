package jsonload.writing.encode;

import java.util.ArrayList;
import java.util.List;
import jsonload.reading.json.Route;
import org.jspecify.annotations.Nullable;

/** A member of a row whose key is the name of a column, with the range of its value in the row's text. */
record Namesake(int column, int from, int to) {
    /** Stands in a slot of its own while a row is routed. */
    private record Routed(List<Namesake> members) {}

    /** A route that gathers such members in a slot. */
    static Route routeTo(int column, int slot) {
        return kind -> (Route.Call) (value, slots, context) -> {
            Routed found = slots[slot] instanceof Routed earlier ? earlier : new Routed(new ArrayList<>(2));
            slots[slot] = found;
            return found.members.add(new Namesake(column, value.tokenStart(), value.skipValue()));
        };
    }

    /** The members that a slot has gathered, in the row's order. */
    static List<Namesake> routed(@Nullable Object slot) {
        return slot instanceof Routed found ? found.members : List.of();
    }
}
