package jsonload.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jsonload.input.Bytes;
import tools.jackson.core.JsonToken;
import tools.jackson.core.JsonTokenId;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonReadContext;
import tools.jackson.core.json.UTF8StreamJsonParser;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;

/**
 * Jackson's parser, with shortcuts for the plainest text: runs of letters and digits are passed a word at a time, and a key
 * that is expected or unwanted is not looked up. A shortcut that meets anything else reads nothing, so Jackson alone decides
 * what is wrong, and reads every escape, exponent and lenient form.
 */
abstract class ShortcutParser extends UTF8StreamJsonParser {
    private static final int MAX_UNESCAPED = 64 * 1024;

    /** After a container that was not plain, so many are passed without trying, which bounds the text that is read twice. */
    private static final int PAUSE = 15;

    /** The id of the current token. The shortcuts keep this in place of Jackson's own, which is dearer to store. */
    int tokenId;

    /** Whether the current string is ASCII without escapes, and has been passed. */
    boolean passedAscii;

    private byte[] unescaped = NO_BYTES;
    private int pause;

    ShortcutParser(IOContext context, int features, int formatFeatures, ByteQuadsCanonicalizer names) {
        super(ObjectReadContext.empty(), context, features, formatFeatures, null, names, NO_BYTES, 0, 0, 0, false);
    }

    /** Moves to the next token. */
    final void advance() {
        if (tokenId == JsonTokenId.ID_PROPERTY_NAME
                || !(leaveContainer() || (_streamReadContext.inArray() && enterValue(startOfMember())))) {
            tokenId = nextToken().id();
            passedAscii = false;
        }
    }

    /** Moves to the value of an object's next member if it has this key, and tells whether it did. */
    final boolean enterValueOf(ExpectedKey key) {
        int start = startOfMember();
        return key.isAt(_inputBuffer, start, _inputEnd) && enterValue(start + key.length);
    }

    private boolean enterValueOfPlainKey() {
        int start = startOfMember();
        int end = start == _inputEnd || _inputBuffer[start] != '"'
                ? _inputEnd
                : Bytes.endOfPlainText(_inputBuffer, start + 1, _inputEnd);
        return _inputEnd - end > 2 && _inputBuffer[end] == '"' && _inputBuffer[end + 1] == ':' && enterValue(end + 2);
    }

    private boolean leaveContainer() {
        if (_tokenIncomplete) {
            _skipString();
        }
        boolean inObject = _streamReadContext.inObject();
        if (_inputPtr == _inputEnd || _inputBuffer[_inputPtr] != (inObject ? '}' : ']')) {
            return false;
        }
        _inputPtr++;
        _streamReadContext = _streamReadContext.getParent();
        tokenId = inObject ? JsonTokenId.ID_END_OBJECT : JsonTokenId.ID_END_ARRAY;
        return true;
    }

    /** Where the next key or element should stand, or the end of the input when no comma announces one. */
    private int startOfMember() {
        if (_tokenIncomplete) {
            _skipString();
        }
        byte[] bytes = _inputBuffer;
        int next = _inputPtr;
        if (_streamReadContext.hasCurrentIndex() && (next == _inputEnd || bytes[next++] != ',')) {
            return _inputEnd;
        }
        return next < _inputEnd && bytes[next] > ' ' ? next : skipSpaces(next);
    }

    private int skipSpaces(int from) {
        int next = from;
        for (; next < _inputEnd; next++) {
            byte c = _inputBuffer[next];
            if (c == '\n' || c == '\r') {
                _currInputRow++;
            } else if (c != ' ' && c != '\t') {
                break;
            }
        }
        return next;
    }

    /** Moves to the value at an index, or one space after it, if a shortcut reads it. */
    private boolean enterValue(int index) {
        if (_inputEnd - index < 2) {
            return false;
        }
        int start = _inputBuffer[index] == ' ' ? index + 1 : index;
        int first = _inputBuffer[start];
        if (first == '"') {
            enterString(start);
        } else if (first <= '9' ? !enterNumber(start) : !enterOther(first, start)) {
            return false;
        }
        _tokenInputTotal = start + 1;
        return true;
    }

    private void enterString(int start) {
        int end = Bytes.endOfPlainText(_inputBuffer, start + 1, _inputEnd);
        passedAscii = end < _inputEnd && _inputBuffer[end] == '"';
        _tokenIncomplete = !passedAscii;
        _inputPtr = passedAscii ? end + 1 : start + 1;
        _streamReadContext.expectComma();
        tokenId = JsonTokenId.ID_STRING;
    }

    /** Passes a number that is digits with perhaps a sign and a point. */
    private boolean enterNumber(int start) {
        byte[] bytes = _inputBuffer;
        int first = bytes[start] == '-' ? start + 1 : start;
        int point = PlainJson.endOfWhole(bytes, first, _inputEnd);
        int end = point < 0 ? point : PlainJson.endOfNumber(bytes, point, _inputEnd);
        if (end < 0) {
            return false;
        }
        _intLength = point - first;
        _fractLength = Math.max(end - point - 1, 0);
        _numberIsNaN = false;
        _inputPtr = end;
        _streamReadContext.expectComma();
        tokenId = end == point ? JsonTokenId.ID_NUMBER_INT : JsonTokenId.ID_NUMBER_FLOAT;
        return true;
    }

    private boolean enterOther(int first, int start) {
        if (first != '{' && first != '[' && first != 't' && first != 'f' && first != 'n') {
            return false;
        }
        _inputPtr = start + 1;
        _streamReadContext.expectComma();
        if (first == '{') {
            createChildObjectContext(1, 1);
            tokenId = JsonTokenId.ID_START_OBJECT;
        } else if (first == '[') {
            createChildArrayContext(1, 1);
            tokenId = JsonTokenId.ID_START_ARRAY;
        } else {
            matchWord(first);
        }
        return true;
    }

    private void matchWord(int first) {
        if (first == 't') {
            _matchTrue();
            tokenId = JsonTokenId.ID_TRUE;
        } else if (first == 'f') {
            _matchFalse();
            tokenId = JsonTokenId.ID_FALSE;
        } else {
            _matchNull();
            tokenId = JsonTokenId.ID_NULL;
        }
    }

    /** Passes the current value, and returns the index after it. */
    final int passValue() {
        if (_tokenIncomplete) {
            _skipString();
        } else if (tokenId == JsonTokenId.ID_START_OBJECT || tokenId == JsonTokenId.ID_START_ARRAY) {
            skipMembers();
        }
        return _inputPtr;
    }

    private void skipMembers() {
        boolean tries = pause-- <= 0 && _streamReadContext.getNestingDepth() <= Syntax.MAX_DEPTH - Long.SIZE;
        int end = tries ? PlainJson.endOfContainer(_inputBuffer, _inputPtr - 1, _inputEnd) : PlainJson.NOT_PLAIN;
        pause = !tries ? pause : end < 0 ? PAUSE : 0;
        if (end >= 0) {
            _inputPtr = end - 1;
            leaveContainer();
            return;
        }
        for (JsonReadContext outside = _streamReadContext.getParent(); _streamReadContext != outside; ) {
            if (tokenId == JsonTokenId.ID_PROPERTY_NAME || !(_streamReadContext.inObject() && enterValueOfPlainKey())) {
                advance();
            }
        }
    }

    /** Passes the current string if it is valid UTF-8 in double quotes without an escape, and tells whether it did. */
    final boolean passUnescapedString() {
        if (!_tokenIncomplete) {
            return passedAscii;
        }
        int end = PlainJson.endOfString(_inputBuffer, _inputPtr, _inputEnd);
        if (end < 0) {
            return false;
        }
        _inputPtr = end;
        _tokenIncomplete = false;
        return true;
    }

    @Override
    protected final void _skipString() {
        if (!passUnescapedString()) {
            super._skipString();
        }
    }

    /** Decodes the current string, whether or not it has been passed. */
    @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and small enough to be inlined.
    final String decodeString(int start) {
        if (passedAscii) {
            return new String(_inputBuffer, 0, start + 1, _inputPtr - start - 2);
        }
        _currToken = JsonToken.VALUE_STRING;
        if (_inputBuffer[start] != '"') {
            return getString();
        }
        _inputPtr = start + 1;
        _tokenIncomplete = false;
        return decodeEscapedString();
    }

    /** Copies the plain runs between escapes whole, as long as every character fits in a byte. */
    private String decodeEscapedString() {
        int start = _inputPtr;
        int length = 0;
        for (int end = Bytes.endOfPlainText(_inputBuffer, start, _inputEnd);
                end < _inputEnd
                        && (_inputBuffer[end] == '"' || _inputBuffer[end] == '\\')
                        && length + end - _inputPtr < MAX_UNESCAPED;
                end = Bytes.endOfPlainText(_inputBuffer, _inputPtr, _inputEnd)) {
            if (length + end - _inputPtr >= unescaped.length) {
                unescaped = Arrays.copyOf(unescaped, 2 * (length + end - _inputPtr) + 1);
            }
            System.arraycopy(_inputBuffer, _inputPtr, unescaped, length, end - _inputPtr);
            length += end - _inputPtr;
            _inputPtr = end + 1;
            if (_inputBuffer[end] == '"') {
                return new String(unescaped, 0, length, ISO_8859_1);
            }
            char escaped = _decodeEscaped();
            if (escaped > 0xFF) {
                break;
            }
            unescaped[length++] = (byte) escaped;
        }
        _inputPtr = start;
        _finishString();
        return _textBuffer.size() <= MAX_UNESCAPED ? _textBuffer.contentsAsString() : joinSegments();
    }

    /** Jackson would hold a long text three times over while it joins its segments. */
    private String joinSegments() {
        List<String> segments = new ArrayList<>();
        getString(new StringWriter(0) {
            @Override
            public void write(char[] segment, int from, int length) {
                segments.add(new String(segment, from, length));
            }
        });
        _textBuffer.resetWithEmpty();
        return String.join("", segments);
    }
}
