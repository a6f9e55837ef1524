package jsonload.planning.decode;

import java.util.Arrays;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.json.ValueReader;
import org.jspecify.annotations.Nullable;

final class ArrayDecoder extends ContainerDecoder {
    private static final Object[] EMPTY = {};

    private final ValueReader element;
    private final boolean nullable;

    ArrayDecoder(ValueReader element, boolean nullable) {
        super(TokenType.ARRAY);
        this.element = element;
        this.nullable = nullable;
    }

    @Override
    Object readMembers(RowParser parser, DecodeContext context) {
        @Nullable Object[] values = EMPTY;
        int count = 0;
        Misfit first = null;
        while (parser.next()) {
            parser.spend(1);
            Object value = context.enforce(element.read(parser, context), nullable);
            if (first == null && value instanceof Misfit misfit) {
                first = context.ofContainer(misfit.inElement(count));
            }
            if (count == values.length) {
                values = Arrays.copyOf(values, Math.max(4, 2 * count));
            }
            values[count++] = first == null ? Slots.unwrap(value) : null;
        }
        return first != null ? first : count == values.length ? values : Arrays.copyOf(values, count);
    }
}
