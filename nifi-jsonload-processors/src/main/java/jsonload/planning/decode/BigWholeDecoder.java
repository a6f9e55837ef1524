package jsonload.planning.decode;

import java.math.BigDecimal;
import jsonload.reading.json.Syntax;
import org.jspecify.annotations.Nullable;

/** Decodes whole numbers of any size. */
final class BigWholeDecoder extends NumberDecoder {
    BigWholeDecoder() {
        super("a whole number of at most " + Syntax.MAX_NUMBER_LENGTH + " digits", false);
    }

    @Override
    @Nullable
    Object fit(BigDecimal number) {
        return whole(number, Syntax.MAX_NUMBER_LENGTH);
    }
}
