package jsonload.reading.extract;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.value.JsonFragment;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** A member of an object that no field takes. No rule has been applied to its value yet. */
public record UnknownMember(KeyPath key, JsonValue value) {

    private static final int MAX_KEYS = 10_000;

    /** The key, or a leaf's keys with _ between them. */
    public String name() {
        return key.name();
    }

    /** Reads the keys of the object at the parser, as many as a table could have. */
    public static List<String> keysOf(RowParser parser) {
        List<String> keys = new ArrayList<>();
        while (keys.size() < MAX_KEYS && parser.next()) {
            keys.add(parser.key());
            parser.skipValue();
        }
        return keys;
    }

    /** Stands in a slot of its own while an object is routed. */
    private record Routed(List<UnknownMember> members) {}

    /** A route that gathers the members in a slot. */
    public static Route routeTo(KeyPath key, int slot) {
        return kind -> (Route.Call) (value, slots, context) -> gather(key, value, slots, slot);
    }

    /** The same only for a caller that asks for unknown keys. */
    public static Route routeIfKept(KeyPath key, int slot) {
        return kind ->
                (Route.Call) (value, slots, context) -> !context.keepsUnknownKeys() || gather(key, value, slots, slot);
    }

    private static boolean gather(KeyPath key, RowParser value, @Nullable Object[] slots, int slot) {
        Routed found = slots[slot] instanceof Routed earlier ? earlier : new Routed(new ArrayList<>());
        slots[slot] = found;
        return found.members.add(new UnknownMember(key, value.value()));
    }

    /** The members that a slot has gathered. It is left empty. */
    public static List<UnknownMember> takeRouted(@Nullable Object[] slots, int slot) {
        if (!(slots[slot] instanceof Routed found)) {
            return List.of();
        }
        slots[slot] = null;
        return found.members;
    }

    public static Fault refuse(List<UnknownMember> members) {
        return new Fault(
                Fault.Kind.UNKNOWN,
                "no column takes the keys %s; add them, or set Unknown Fields to ignore or rescue"
                        .formatted(Fault.list(
                                members.stream().map(UnknownMember::name).toList())));
    }

    /** The members as one JsonFragment, or a Misfit. */
    public static Object toJson(List<UnknownMember> unknown, RowParser parser) {
        return toJson(unknown, KeyPath::name, parser);
    }

    /** The same under other names. */
    public static Object toJson(List<UnknownMember> unknown, Function<KeyPath, String> names, RowParser parser) {
        JsonOutput json = new JsonOutput().put('{');
        for (UnknownMember other : unknown) {
            String value = JsonText.of(other.value.open(parser));
            if (value == null) {
                return Misfit.LONE_SURROGATE;
            }
            json.key(names.apply(other.key)).raw(value);
        }
        return new JsonFragment(json.put('}').toString());
    }
}
