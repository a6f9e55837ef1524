package jsonload.reading.extract;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.value.JsonFragment;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.RowParser;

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

    public static Fault refuse(List<UnknownMember> members) {
        return new Fault(
                Fault.Kind.UNKNOWN,
                "no column takes the keys %s; add them, or set Unknown Fields to ignore or rescue"
                        .formatted(Fault.list(
                                members.stream().map(UnknownMember::name).toList())));
    }

    /** The members as one JsonFragment, or a Misfit. */
    public static Object toJson(List<UnknownMember> unknown, RowParser parser) {
        JsonOutput json = new JsonOutput().put('{');
        for (UnknownMember other : unknown) {
            String value = JsonText.of(other.value.open(parser));
            if (value == null) {
                return Misfit.LONE_SURROGATE;
            }
            json.key(other.name()).raw(value);
        }
        return new JsonFragment(json.put('}').toString());
    }
}
