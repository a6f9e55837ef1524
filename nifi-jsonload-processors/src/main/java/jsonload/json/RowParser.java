package jsonload.json;

import java.io.Serial;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonReadContext;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;

/**
 * Jackson's parser, made to start at any byte. That lets one parser serve every row, go on after an error, and read a value
 * again.
 */
public final class RowParser extends ShortcutParser {
    private static final int LONG_KEY_QUADS = 128;

    private final Syntax syntax;
    private final JsonReadContext top;
    private @Nullable RowParser helper;
    private boolean sawSurrogateEscape;

    RowParser(Syntax syntax, IOContext context, int features, int formatFeatures, ByteQuadsCanonicalizer names) {
        super(context, features, formatFeatures, names);
        this.syntax = syntax;
        this.top = _streamReadContext;
    }

    /** Moves to the first token of the value in a range. */
    public RowParser open(byte[] bytes, int from, int to) {
        // Inside an array, a number needs no white space after it and the end of the range is an error.
        seek(bytes, from, to, false, true);
        nextToken();
        return this;
    }

    /** Moves to a place between the members of an object or an array. */
    public void seek(byte[] bytes, int from, int to, boolean inObject, boolean beforeFirst) {
        _inputBuffer = bytes;
        _inputPtr = from;
        _inputEnd = to;
        _currToken = null;
        _nextToken = null;
        _tokenIncomplete = false;
        sawSurrogateEscape = false;
        _currInputRow = 0;
        _streamReadContext = inObject ? top.createChildObjectContext(1, 1) : top.createChildArrayContext(1, 1);
        if (!beforeFirst) {
            _streamReadContext.expectComma();
        }
    }

    /** A second parser, on a value that this one has passed. It is valid until the next call of this kind. */
    public RowParser reread(int from, int to) {
        return aside(_inputBuffer, from, to);
    }

    /** A second parser, on other text. It is valid until the next call of this kind. */
    public RowParser aside(byte[] bytes, int from, int to) {
        if (helper == null) {
            helper = syntax.newParser();
        }
        return helper.open(bytes, from, to);
    }

    /** Goes back to the start of the row or value that was opened last. */
    public void reopen(int from) {
        open(_inputBuffer, from, _inputEnd);
    }

    public Syntax syntax() {
        return syntax;
    }

    public byte[] bytes() {
        return _inputBuffer;
    }

    /** The index of the current value token's first byte. */
    public int tokenStart() {
        return (int) _tokenInputTotal - 1;
    }

    /** The index of the next byte to read. */
    public int position() {
        return _inputPtr;
    }

    /** The current string, or null when it has an unpaired surrogate escape, which no writer could encode. */
    public @Nullable String text() {
        String text = getString();
        return sawSurrogateEscape && text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)
                ? null
                : text;
    }

    /** Whether a surrogate has been escaped anywhere since the parser was opened. */
    boolean sawSurrogateEscape() {
        return sawSurrogateEscape;
    }

    /** Whether it is certain that no line feed has been passed since the parser was opened. */
    public boolean stayedOnLine() {
        return _currInputRow == 0 && syntax == Syntax.STRICT;
    }

    /** The digits of the current number before its point. */
    public int wholeDigits() {
        return _intLength;
    }

    public int fractionDigits() {
        return _fractLength;
    }

    /** Whether the current number is only digits and perhaps a point: no exponent, NaN or Infinity. */
    public boolean isPlainNumber() {
        return _expLength == 0 && !_numberIsNaN;
    }

    /** Whether the current number is one of the lenient tokens NaN and Infinity. */
    public boolean isNonNumeric() {
        return _numberIsNaN;
    }

    @Override
    protected char _decodeEscaped() {
        char decoded = super._decodeEscaped();
        sawSurrogateEscape |= Character.isSurrogate(decoded);
        return decoded;
    }

    @Override
    protected StreamReadException _constructReadException(String message) {
        return new Stackless(message);
    }

    @Override
    protected StreamReadException _constructReadException(String message, TokenStreamLocation location) {
        return new Stackless(message);
    }

    /** Jackson keeps thousands of keys, however long. Such a parser is best replaced, and shares none of its keys. */
    public boolean holdsLongKeys() {
        return _quadBuffer.length > LONG_KEY_QUADS || (helper != null && helper.holdsLongKeys());
    }

    @Override
    protected void _releaseBuffers() {
        if (!holdsLongKeys()) {
            super._releaseBuffers();
        }
    }

    @Override
    public void close() {
        if (helper != null) {
            helper.close();
        }
        super.close();
    }

    /** A bad row is routine, and a stack trace would cost more than reading ten good ones. */
    private static final class Stackless extends StreamReadException {
        @Serial
        private static final long serialVersionUID = 1;

        Stackless(String message) {
            super(message);
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
