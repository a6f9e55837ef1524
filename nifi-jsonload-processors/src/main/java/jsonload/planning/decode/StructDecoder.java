package jsonload.planning.decode;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.StructValue;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

final class StructDecoder extends ContainerDecoder {
    private static final int SLOTS_PER_VALUE = 25;

    private final ColumnType.Struct type;

    /** Set after construction, because a struct may hold its own type. */
    private @Nullable Fields fields;

    private @Nullable ObjectTarget keys;

    StructDecoder(ColumnType.Struct type) {
        super(TokenType.OBJECT);
        this.type = type;
    }

    void complete(Fields ownFields, ObjectTarget ownKeys) {
        fields = ownFields;
        keys = ownKeys;
    }

    boolean takes(String key) {
        return requireNonNull(keys).takes(key);
    }

    @Override
    Object readMembers(RowParser parser, DecodeContext context) {
        @Nullable Object[] slots = new Object[type.columns().size()];
        List<UnknownMember> unknown =
                requireNonNull(keys).readMembers(parser, slots, context, context.keepsUnknownKeys());
        return complete(slots, unknown, parser, context);
    }

    @Override
    public Route routeTo(int slot) {
        int width = type.columns().size();
        Route members = requireNonNull(keys).routeOfObjects(key -> UnknownMember.routeIfKept(key, width));
        return kind -> kind != TokenType.OBJECT
                ? new Route.Fill(slot, this)
                : new Route.Build(
                        slot,
                        requireNonNull(members.actionFor(kind)),
                        width + 1,
                        (slots, parser, context) ->
                                complete(slots, UnknownMember.takeRouted(slots, width), parser, context));
    }

    private Object complete(
            @Nullable Object[] slots, List<UnknownMember> unknown, RowParser parser, DecodeContext context) {
        parser.spend(weightOf(slots));
        Misfit misfit = requireNonNull(fields).complete(slots, parser, context);
        return misfit != null
                ? context.ofContainer(misfit)
                : new StructValue(type, slots, PlainValues.of(unknown, parser));
    }

    /** A record takes the room of two values, and more for its slots, whether they are filled or not. */
    private int weightOf(@Nullable Object[] slots) {
        int weight = 2 + type.columns().size() / SLOTS_PER_VALUE;
        for (Object slot : slots) {
            weight += slot == null ? 0 : 1;
        }
        return weight;
    }
}
