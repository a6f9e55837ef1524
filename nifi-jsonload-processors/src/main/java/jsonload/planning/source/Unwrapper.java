package jsonload.planning.source;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Base64;
import java.util.function.Supplier;
import jsonload.model.source.Mark;
import jsonload.model.source.SourceRow;
import jsonload.model.source.SourceTypes;
import jsonload.model.type.ColumnType;
import jsonload.reading.json.Numbers;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Makes the plain row of each row of one format. One serves a pass. */
abstract class Unwrapper extends SourceRow {
    /** Opens the current row as it is written. */
    private @Nullable Supplier<RowParser> written;

    private @Nullable PlainText scratch;

    private final PlainText plain = new PlainText();

    /** The copy of the current plain row that its readers see. */
    private byte[] shown = {};

    /**
     * Reads the row at a parser, sets what the source says of it, and appends the plain row. Tells whether there is one, which a tombstone has not.
     *
     * @param types hears of each value's type, unless it is null
     * @throws MalformedWrapper if the row is not of this format
     */
    abstract boolean unwrap(RowParser row, PlainText plain, @Nullable SourceTypes types);

    /** Null unless ^ stands for the event. */
    @Nullable
    EventMembers event() {
        return null;
    }

    /** Takes the wrappers off a member of the document around the rows, where the format has any there. */
    Object unwrapOuter(byte[] member, RowParser parser) {
        return member;
    }

    /** Whether null in the place of a row is no row, rather than a bad one. */
    boolean hasTombstones() {
        return false;
    }

    /** Puts a parser on the plain row of the current row, and tells whether there is one. */
    final boolean show(RowParser parser) {
        if (!unwrap(requireNonNull(written).get(), plain.clear(), null)) {
            return false;
        }
        // A sink may hold on to ranges of it.
        shown = plain.toPaddedBytes();
        parser.open(shown, 0, plain.size());
        return true;
    }

    @Override
    public final Mark markAt(byte[] text, int offset) {
        return text == shown && !isUntypedEvent ? plain.markAt(offset) : Mark.UNKNOWN;
    }

    final void readFrom(Supplier<RowParser> rows) {
        written = rows;
    }

    @Override
    public final void addTypesTo(SourceTypes all) {
        scratch = scratch == null ? new PlainText() : scratch.clear();
        unwrap(requireNonNull(written).get(), scratch, all);
    }

    static void requireObject(RowParser value, String what) {
        if (value.token() != TokenType.OBJECT) {
            throw MalformedWrapper.expected(what, value);
        }
    }

    /** The string at a parser. */
    static String textOf(RowParser value, String what) {
        String text = value.isString() ? value.text() : null;
        if (text == null) {
            throw MalformedWrapper.expected(what, value);
        }
        return text;
    }

    static byte[] bytesOf(RowParser value) {
        try {
            return Base64.getDecoder().decode(textOf(value, "Base64"));
        } catch (IllegalArgumentException e) {
            throw MalformedWrapper.expected("Base64", value);
        }
    }

    /** Appends the number that the string at a parser holds, as it is written if JSON allows that. */
    static void writeNumber(RowParser value, PlainText plain) {
        if (!value.isPlainAscii()
                || !plain.numberIfPlain(value.bytes(), value.tokenStart() + 1, value.position() - 1)) {
            String text = textOf(value, "a number in a string");
            BigDecimal number = text.equals(text.strip()) ? Numbers.parse(text) : null;
            if (number == null) {
                throw MalformedWrapper.expected("a number", value);
            }
            plain.raw(number.toString());
        }
    }

    /** Appends the value at a parser as it is. */
    static void copy(RowParser value, PlainText plain, @Nullable SourceTypes types) {
        note(types, value.isNull() ? null : ColumnType.UNTYPED);
        plain.raw(value.bytes(), value.tokenStart(), value.skipValue());
    }

    static void note(@Nullable SourceTypes types, @Nullable ColumnType type) {
        if (types != null && type != null) {
            types.add(type);
        }
    }

    static @Nullable SourceTypes memberOf(@Nullable SourceTypes types, String key) {
        return types == null ? null : types.addMember(key);
    }

    static @Nullable SourceTypes elementsOf(@Nullable SourceTypes types) {
        return types == null ? null : types.addElements();
    }
}
