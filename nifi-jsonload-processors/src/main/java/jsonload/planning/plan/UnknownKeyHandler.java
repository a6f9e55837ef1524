package jsonload.planning.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.planning.decode.Decoder;
import jsonload.planning.option.ColumnOptions;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.RowParser;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Deals with the keys of a row that no source field takes. */
interface UnknownKeyHandler {

    int MAX_LISTED_LENGTH = 256;

    /** Returns what makes the row bad, if anything. The members are those of the row that the parser has just read. */
    @Nullable
    Fault take(List<UnknownMember> members, RowParser parser, DecodedRow row);

    /** The same for only those members that no path of this target leads into. */
    default UnknownKeyHandler without(ObjectTarget paths) {
        return (members, parser, row) -> {
            List<UnknownMember> others = members.stream()
                    .filter(member -> !paths.takes(member.key().keys().getFirst()))
                    .toList();
            return others.isEmpty() ? null : take(others, parser, row);
        };
    }

    /** The same for only those members that a taker leaves. */
    default UnknownKeyHandler after(RowJudge.KeyTaker taker) {
        return (members, parser, row) -> {
            List<UnknownMember> others = taker.take(members, parser, row.slots, row.context);
            return others.isEmpty() ? null : take(others, parser, row);
        };
    }

    static UnknownKeyHandler listing() {
        return (members, parser, row) -> {
            for (int i = 0; i < members.size() && row.ignoredKeys.size() < Mismatches.MAX_IGNORED_KEYS; i++) {
                row.ignoredKeys.add(StringUtils.abbreviate(members.get(i).name(), MAX_LISTED_LENGTH));
            }
            return null;
        };
    }

    /** Makes a row with unknown keys bad, unless the caller has asked for both unconverted values and unknown keys, and so validates the records itself. */
    static UnknownKeyHandler refusing() {
        return (members, parser, row) ->
                row.context.keepsMisfits() && !row.unknown.isEmpty() ? null : UnknownMember.refuse(members);
    }

    static UnknownKeyHandler rescuing(int slot, Decoder decoder) {
        return (members, parser, row) -> {
            row.unknown = Map.of();
            row.slots[slot] = decoder.convert(UnknownMember.toJson(members, parser), parser, row.context);
            return null;
        };
    }

    /** Keeps the members, unless all of them are null. */
    static UnknownKeyHandler collecting(JsonValueReader reader, ColumnOptions options) {
        return (members, parser, row) -> {
            List<NewKey> keys = new ArrayList<>(members.size());
            Map<KeyPath, Object> resolved = parser.mayRepeatKeys() ? resolve(members, reader, parser) : null;
            boolean anyValue = false;
            for (UnknownMember member : members) {
                Object value = resolved == null ? reader.check(member.value(), parser) : resolved.remove(member.key());
                if (value instanceof Misfit misfit) {
                    return misfit.inField(member.name()).toFault();
                } else if (value instanceof JsonValue own) {
                    keys.add(new NewKey(member.key(), own));
                    anyValue = anyValue || keys.getLast().hasValue(options);
                }
            }
            row.newKeys = anyValue ? keys : List.of();
            row.mayGetColumn = true;
            return null;
        };
    }

    /** For each key, the value that counts, or a Misfit. */
    private static Map<KeyPath, Object> resolve(List<UnknownMember> members, JsonValueReader reader, RowParser parser) {
        Map<KeyPath, Object> values = HashMap.newHashMap(members.size());
        for (UnknownMember member : members) {
            values.merge(
                    member.key(),
                    reader.check(member.value(), parser),
                    (earlier, later) -> reader.duplicates().resolve(member.name(), earlier, later));
        }
        return values;
    }
}
