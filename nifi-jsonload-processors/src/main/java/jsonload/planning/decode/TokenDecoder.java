package jsonload.planning.decode;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import jsonload.model.fault.Fault;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.RowParser;
import org.jspecify.annotations.Nullable;

/** The types whose values are a kind of word: enum, UUID and char. */
final class TokenDecoder extends Decoder {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Function<String, @Nullable Object> meaning;

    private TokenDecoder(String expected, Function<String, @Nullable Object> meaning) {
        super(expected);
        this.meaning = meaning;
    }

    static Decoder ofEnum(List<String> symbols) {
        Set<String> known = Set.copyOf(symbols);
        return new TokenDecoder(
                "one of " + Fault.quote(String.join(", ", symbols)), text -> known.contains(text) ? text : null);
    }

    static Decoder ofUuid() {
        return new TokenDecoder("a UUID", text -> UUID_TEXT.matcher(text).matches() ? UUID.fromString(text) : null);
    }

    static Decoder ofChar() {
        return new TokenDecoder("one character", text -> text.length() == 1 ? text.charAt(0) : null);
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        return meaning.apply(scalar.toString());
    }
}
