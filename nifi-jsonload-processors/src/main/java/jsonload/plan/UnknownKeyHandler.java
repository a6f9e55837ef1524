package jsonload.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.decode.Decoder;
import jsonload.extract.ObjectTarget;
import jsonload.extract.UnknownMember;
import jsonload.fault.Fault;
import jsonload.fault.Misfit;
import jsonload.json.JsonValue;
import jsonload.json.JsonValueReader;
import jsonload.json.RowParser;
import jsonload.name.KeyPath;
import jsonload.option.ColumnOptions;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Deals with the keys of a row that no source field takes. */
interface UnknownKeyHandler {
    int MAX_LISTED_KEYS = 20;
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

    static UnknownKeyHandler listing() {
        return (members, parser, row) -> {
            for (int i = 0; i < members.size() && row.ignoredKeys.size() < MAX_LISTED_KEYS; i++) {
                row.ignoredKeys.add(StringUtils.abbreviate(members.get(i).name(), MAX_LISTED_LENGTH));
            }
            return null;
        };
    }

    /** A caller that asks for misfits and unknown keys as they are does its own judging. */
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
            Map<KeyPath, Object> values = LinkedHashMap.newLinkedHashMap(members.size());
            for (UnknownMember member : members) {
                values.merge(
                        member.key(),
                        reader.read(parser.reread(member.from(), member.to())),
                        (earlier, later) -> options.duplicates().resolve(member.name(), earlier, later));
            }
            List<NewKey> keys = new ArrayList<>(values.size());
            boolean anyValue = false;
            for (Map.Entry<KeyPath, Object> member : values.entrySet()) {
                if (member.getValue() instanceof Misfit misfit) {
                    return misfit.inField(member.getKey().name()).toFault();
                }
                keys.add(new NewKey(member.getKey(), (JsonValue) member.getValue()));
                anyValue = anyValue || keys.getLast().hasValue(options.flattens());
            }
            row.newKeys = anyValue ? keys : List.of();
            return null;
        };
    }
}
