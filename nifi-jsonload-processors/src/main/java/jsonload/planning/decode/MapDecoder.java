package jsonload.planning.decode;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

final class MapDecoder extends ContainerDecoder {
    private final Decoder valueDecoder;
    private final boolean nullable;
    private final DuplicateKeys duplicates;

    MapDecoder(Decoder valueDecoder, boolean nullable, DuplicateKeys duplicates) {
        super(TokenType.OBJECT);
        this.valueDecoder = valueDecoder;
        this.nullable = nullable;
        this.duplicates = duplicates;
    }

    @Override
    Object readMembers(RowParser parser, DecodeContext context) {
        Map<String, Object> members = new LinkedHashMap<>();
        while (parser.next()) {
            String key = parser.key();
            parser.spend(2);
            duplicates.put(members, key, valueDecoder.read(parser, context));
        }
        for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
            Object value = context.enforce(requireNonNull(member.getValue()), nullable);
            if (value instanceof Misfit misfit) {
                return context.ofContainer(misfit.inField(member.getKey()));
            }
            member.setValue(Slots.unwrap(value));
        }
        return members;
    }
}
