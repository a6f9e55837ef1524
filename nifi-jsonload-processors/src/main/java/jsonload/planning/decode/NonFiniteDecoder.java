package jsonload.planning.decode;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Misfit;
import jsonload.model.fault.Spelling;
import jsonload.model.type.Storage;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Shortcut;
import jsonload.reading.json.Shortcuts;
import org.jspecify.annotations.Nullable;

/** Adds NaN and the infinities to a type that has them only in the database, such as a decimal or a date. */
final class NonFiniteDecoder extends Decoder {
    private final Decoder finite;
    private final Map<String, Double> words = new HashMap<>();

    NonFiniteDecoder(Decoder finite, Set<Storage.Extra> extras) {
        super("a value");
        this.finite = finite;
        if (extras.contains(Storage.Extra.NOT_A_NUMBER)) {
            words.put("nan", Double.NaN);
        }
        if (extras.contains(Storage.Extra.INFINITY)) {
            words.put("infinity", Double.POSITIVE_INFINITY);
            words.put("-infinity", Double.NEGATIVE_INFINITY);
        }
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        return orNonFinite(finite.decode(parser, context));
    }

    @Override
    public @Nullable Shortcut shortcutFor(RowParser sample, Shortcuts shortcuts) {
        return finite.shortcutFor(sample, shortcuts);
    }

    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return orNonFinite(finite.convert(value, parser, context));
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return finite.fit(scalar, parser, context);
    }

    private Object orNonFinite(Object decoded) {
        Double word =
                decoded instanceof Misfit misfit ? words.get(Spelling.fold(String.valueOf(misfit.asWritten()))) : null;
        return word != null ? word : decoded;
    }
}
