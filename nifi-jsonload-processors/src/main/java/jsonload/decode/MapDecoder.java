package jsonload.decode;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import jsonload.fault.Misfit;
import jsonload.json.DuplicateKeys;
import jsonload.json.RowParser;
import jsonload.json.TokenType;
import jsonload.value.DecodeContext;
import jsonload.value.Slots;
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
