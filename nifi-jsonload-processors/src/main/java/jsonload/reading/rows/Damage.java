package jsonload.reading.rows;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Fault.Kind;
import jsonload.reading.input.Bytes;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/** Puts into words why text is not a row. */
final class Damage {
    static final Fault CUT_OFF =
            new Fault(Kind.TRUNCATED, "the input ends inside a row, an array or an envelope; it may have been cut off");
    static final Fault LEFT_OPEN = new Fault(Kind.SYNTAX, "the array or envelope before this place is never closed");
    static final Fault CLOSED_TOO_EARLY =
            new Fault(Kind.SYNTAX, "the row is closed too early: a key or a stray bracket follows it");
    static final Fault TOO_DEEP = new Fault(Kind.LIMIT, "the nesting is deeper than " + Syntax.MAX_DEPTH);
    static final Fault NOT_JSON = new Fault(Kind.SYNTAX, "expected a row, found other text");

    static final Fault NOT_A_MEMBER = new Fault(Kind.SYNTAX, "expected a key and its row, found other text");
    static final Fault NO_BRACE = new Fault(Kind.SYNTAX, "expected a { on the line, found only text");
    static final Fault CUT_SHORT = new Fault(Kind.SYNTAX, "the row ends before its brackets and quotes are closed");
    private static final Fault LONG_NUMBER =
            new Fault(Kind.LIMIT, "a number is longer than " + Syntax.MAX_NUMBER_LENGTH + " characters");
    private static final Fault BAD_BYTES =
            new Fault(Kind.ENCODING, "the row has bytes that are not valid in its character set; check Character Set");
    private static final Fault NUL_BYTES =
            new Fault(Kind.SYNTAX, "the row has NUL bytes; for UTF-16 without a byte order mark, set Character Set");

    /** These parsers have no fast path, since that has already refused the text which they get. */
    private static final Parsers LENIENT_PARSERS = new Parsers(Syntax.LENIENT, false, 0);

    private Damage() {}

    /** The fault of the bytes from {@code start} to the extent's end, which the parser refused. */
    static Fault of(Lookahead text, long start, Extent extent, Fault suspected) {
        if (extent.ending() == Extent.Ending.INPUT_ENDED) {
            return CUT_OFF;
        }
        byte[] bytes = text.window.bytes();
        int from = text.window.index(start);
        int to = text.window.index(extent.end());
        if (Bytes.utf8(bytes, from, to) == null) {
            return BAD_BYTES;
        }
        if (Bytes.indexOf(bytes, from, to, (byte) 0) < to) {
            return NUL_BYTES;
        }
        boolean strictOnly = suspected.kind() == Kind.SYNTAX
                && !text.lenient
                && extent.ending() == Extent.Ending.WHOLE
                && isLenientJson(bytes, from, to);
        return strictOnly ? new Fault(Kind.SYNTAX, suspected.reason() + "; set Lenient Syntax to read it") : suspected;
    }

    private static boolean isLenientJson(byte[] bytes, int from, int to) {
        if (to - from > 1 && bytes[from] == '/') {
            return bytes[from + 1] == '/' || bytes[from + 1] == '*';
        }
        try (Parsers.Loan loan = LENIENT_PARSERS.lend()) {
            return to > from
                    && Lookahead.isOpener(bytes[from])
                    && loan.parser().open(bytes, from, to).end() == to;
        } catch (MalformedJson e) {
            return false;
        }
    }

    /** What the parser said, unless it only stumbled in the text after the row. */
    static Fault fromParser(@Nullable MalformedJson error, long reach, Extent extent) {
        boolean overran = extent.ending() == Extent.Ending.CUT ? reach >= extent.end() : reach > extent.end();
        if (error == null || overran || error.problem() == MalformedJson.Problem.END_OF_TEXT) {
            return CUT_SHORT;
        }
        return switch (error.problem()) {
            case TOO_DEEP -> TOO_DEEP;
            case LONG_NUMBER -> LONG_NUMBER;
            case LONE_SURROGATE -> new Fault(Kind.ENCODING, "not valid JSON: " + error.getMessage());
            default -> new Fault(Kind.SYNTAX, "not valid JSON: " + error.getMessage());
        };
    }

    static Fault notARow(RowLayout rows, TokenType found) {
        return new Fault(
                Kind.SHAPE,
                "expected %s as the row, found %s"
                        .formatted(rows == RowLayout.ARRAYS ? "an array" : "an object", found.describe()));
    }

    static Fault noRoot(JsonPath root, @Nullable TokenType found, List<String> keys) {
        return found == null
                ? new Fault(
                        Kind.MISSING,
                        "the document has nothing at JSON Root " + root
                                + (keys.isEmpty() ? "" : "; the keys there are " + Fault.list(keys)))
                : new Fault(
                        found == TokenType.NULL ? Kind.MISSING : Kind.SHAPE,
                        "expected rows at JSON Root %s, found %s".formatted(root, found.describe()));
    }
}
