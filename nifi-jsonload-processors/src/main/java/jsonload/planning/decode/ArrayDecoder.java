package jsonload.planning.decode;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.json.ValueList;
import jsonload.reading.json.ValueReader;
import org.jspecify.annotations.Nullable;

final class ArrayDecoder extends ContainerDecoder {

    private final ValueReader element;
    private final boolean nullable;

    ArrayDecoder(ValueReader element, boolean nullable) {
        super(TokenType.ARRAY);
        this.element = element;
        this.nullable = nullable;
    }

    @Override
    Object readMembers(RowParser parser, DecodeContext context) {
        ValueList values = new ValueList();
        while (parser.next()) {
            parser.spend(1);
            values.add(element.read(parser, context));
        }
        return complete(values.toArray(), context);
    }

    @Override
    public Route routeTo(int slot) {
        return kind -> kind != TokenType.ARRAY
                ? new Route.Fill(slot, this)
                : new Route.Build(
                        slot,
                        new Route.Elements(List.of(), element.routeTo(Route.APPEND)),
                        1,
                        (slots, parser, context) -> {
                            @Nullable Object[] values = ValueList.in(slots).toArray();
                            parser.spend(values.length);
                            return complete(values, context);
                        });
    }

    private Object complete(@Nullable Object[] values, DecodeContext context) {
        Misfit first = null;
        for (int i = 0; i < values.length; i++) {
            Object value = context.enforce(requireNonNull(values[i]), nullable);
            if (first == null && value instanceof Misfit misfit) {
                first = context.ofContainer(misfit.inElement(i));
            }
            if (value != values[i] || value == Slots.NULL) {
                values[i] = Slots.unwrap(value);
            }
        }
        return first != null ? first : values;
    }
}
