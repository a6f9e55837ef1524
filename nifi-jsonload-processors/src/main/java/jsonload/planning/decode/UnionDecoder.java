package jsonload.planning.decode;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.model.value.DecodeContext;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Chooses a branch by the kind of JSON value, and tries the others only when none of that kind fits. */
final class UnionDecoder extends Decoder {
    private static final List<String> FOR_STRINGS = List.of("STRING", "ENUM", "UUID", "CHAR");
    private static final List<String> FOR_WHOLE_NUMBERS =
            List.of("BYTE", "SHORT", "INT", "LONG", "BIGINT", "DECIMAL", "DOUBLE", "FLOAT");
    private static final List<String> FOR_FRACTIONS = List.of("DOUBLE", "DECIMAL", "FLOAT", "INT", "LONG");

    record Branch(ColumnType type, Decoder decoder) {
        /** The name of its type, without a length or precision. */
        String kind() {
            return type.describe().replaceFirst("\\(.*", "");
        }
    }

    private final List<Branch> branches;
    private final List<Decoder> forStrings;
    private final List<Decoder> forWholeNumbers;
    private final List<Decoder> forFractions;
    private final List<Decoder> forBooleans;

    UnionDecoder(List<Branch> branches) {
        super("one of "
                + branches.stream().map(branch -> Spelling.fold(branch.kind())).collect(Collectors.joining(", ")));
        this.branches = branches;
        forStrings = preferring(FOR_STRINGS);
        forWholeNumbers = preferring(FOR_WHOLE_NUMBERS);
        forFractions = preferring(FOR_FRACTIONS);
        forBooleans = preferring(List.of("BOOLEAN"));
    }

    /** After the preferred types comes a string, which keeps any value as written, and then the rest. */
    private List<Decoder> preferring(List<String> kinds) {
        ToIntFunction<Branch> rank = branch -> kinds.contains(branch.kind())
                ? kinds.indexOf(branch.kind())
                : kinds.size() + (branch.type instanceof ColumnType.Text ? 0 : 1);
        return branches.stream()
                .sorted(Comparator.comparingInt(rank))
                .map(Branch::decoder)
                .toList();
    }

    @Override
    protected Object decode(RowParser parser, DecodeContext context) {
        TokenType token = parser.token();
        if (token.isContainer()) {
            return decodeContainer(parser, context);
        }
        List<Decoder> candidates = switch (token) {
            case STRING -> forStrings;
            case INTEGER -> forWholeNumbers;
            case FRACTION -> forFractions;
            default -> forBooleans;
        };
        Object value = firstFit(candidates, decoder -> decoder.decode(parser, context));
        return value != null ? value : super.decode(parser, context);
    }

    @Override
    public Object convert(Object value, RowParser parser, DecodeContext context) {
        return "".equals(value)
                ? forStrings.getFirst().convert(value, parser, context)
                : super.convert(value, parser, context);
    }

    @Override
    protected @Nullable Object fit(Object scalar, RowParser parser, DecodeContext context) {
        List<Decoder> candidates = switch (scalar) {
            case BigDecimal number -> number.scale() <= 0 ? forWholeNumbers : forFractions;
            case Boolean flag -> forBooleans;
            default -> forStrings;
        };
        return firstFit(candidates, decoder -> decoder.convert(scalar, parser, context));
    }

    private static @Nullable Object firstFit(List<Decoder> candidates, Function<Decoder, Object> attempt) {
        return candidates.stream()
                .map(attempt)
                .filter(value -> !(value instanceof Misfit misfit && misfit.kind() == Fault.Kind.TYPE))
                .findFirst()
                .orElse(null);
    }

    /** One branch is chosen before decoding, since trying each would multiply at every level of a recursive type. */
    private Object decodeContainer(RowParser parser, DecodeContext context) {
        boolean isObject = parser.token() == TokenType.OBJECT;
        int from = parser.tokenStart();
        int to = parser.skipValue();
        List<String> keys = isObject ? UnknownMember.keysOf(parser.reread(from, to)) : List.of();
        Branch best = null;
        long bestScore = -1;
        for (Branch branch : branches) {
            long score = switch (branch.decoder) {
                case StructDecoder struct
                when isObject -> 2 * keys.stream().filter(struct::takes).count() + 2;
                case MapDecoder map when isObject -> 2L * keys.size() + 1;
                case ArrayDecoder array when !isObject -> 1;
                case BinaryDecoder binary when !isObject -> 1;
                case StringDecoder string -> 0;
                default -> -1;
            };
            best = score > bestScore ? branch : best;
            bestScore = Math.max(score, bestScore);
        }
        RowParser again = parser.reread(from, to);
        return best == null ? super.decode(again, context) : best.decoder.read(again, context);
    }
}
