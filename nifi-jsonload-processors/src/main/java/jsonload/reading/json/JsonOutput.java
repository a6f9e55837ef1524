package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.io.NumberOutput;

/** Compact JSON, built in memory. Unlike Jackson's generator, it takes ranges of the input's bytes as they are. */
public class JsonOutput {
    private static final int LONGEST_LONG = 20;
    private static final int SHORT = 2 * Long.BYTES;
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = Arrays.copyOf("true".getBytes(UTF_8), SHORT);
    private static final byte[] FALSE = Arrays.copyOf("false".getBytes(UTF_8), SHORT);

    private byte[] bytes;
    private int size;

    public JsonOutput() {
        this(256);
    }

    JsonOutput(int capacity) {
        bytes = new byte[capacity];
    }

    /** Appends a bracket, comma, colon, quote or line feed. */
    public JsonOutput put(char sign) {
        reserve(1);
        bytes[size++] = (byte) sign;
        return this;
    }

    /** Appends text that is JSON already. */
    public JsonOutput raw(byte[] json, int from, int to) {
        reserve(to - from + SHORT);
        if (to - from <= SHORT && from + SHORT <= json.length) {
            // Most keys and values are this short, and two words cost less than a call.
            Bytes.putWord(bytes, size, Bytes.wordAt(json, from));
            Bytes.putWord(bytes, size + Long.BYTES, Bytes.wordAt(json, from + Long.BYTES));
        } else {
            System.arraycopy(json, from, bytes, size, to - from);
        }
        size += to - from;
        return this;
    }

    public JsonOutput raw(byte[] json) {
        return raw(json, 0, json.length);
    }

    public JsonOutput raw(String json) {
        return raw(json.getBytes(UTF_8));
    }

    public JsonOutput string(@Nullable String text) {
        if (text == null) {
            return raw(NULL);
        }
        byte[] utf8 = text.getBytes(UTF_8);
        int start = put('"').size;
        // A zero ends the search, and the rest of a word must be there to read.
        raw(utf8).reserve(Long.BYTES);
        bytes[size] = 0;
        if (Padded.endOfUnescaped(bytes, start) < size) {
            extendTo(start).raw(JsonStringEncoder.getInstance().quoteAsUTF8(text));
        }
        return put('"');
    }

    public JsonOutput number(long number) {
        reserve(LONGEST_LONG);
        size = NumberOutput.outputLong(number, bytes, size);
        return this;
    }

    /** NaN and Infinity are not JSON, so they are written as strings. */
    public JsonOutput number(double number) {
        return Double.isFinite(number) ? raw(Double.toString(number)) : string(Double.toString(number));
    }

    public JsonOutput truth(boolean flag) {
        return raw(flag ? TRUE : FALSE, 0, flag ? "true".length() : "false".length());
    }

    /** Appends a range of padded text if it is a number as JSON spells one, and tells whether it is. */
    public boolean numberIfPlain(byte[] text, int from, int to) {
        boolean isNumber = to > from && (int) PlainJson.checkNumber(text, from) == to;
        if (isNumber) {
            raw(text, from, to);
        }
        return isNumber;
    }

    /** Makes an object of the members that have been written from an index on, each with a comma before it. */
    public void encloseMembers(int start) {
        if (size == start) {
            put('{');
        } else {
            bytes[start] = '{';
        }
        put('}');
    }

    /** Undoes {@link #encloseMembers}, for an object that stands from an index to the end. */
    public void reopenMembers(int start) {
        size = size == start + 2 ? start : size - 1;
        bytes[start] = ',';
    }

    /** The array to write so many more bytes to, from {@link #size} on. The writer then calls {@link #extendTo}. */
    public byte[] room(int more) {
        reserve(more);
        return bytes;
    }

    public JsonOutput extendTo(int end) {
        size = end;
        return this;
    }

    /** Starts a member of the open object or array, with a comma unless it is the first. */
    public JsonOutput separate() {
        return bytes[size - 1] == '{' || bytes[size - 1] == '[' ? this : put(',');
    }

    public JsonOutput key(String name) {
        return separate().string(name).put(':');
    }

    private void reserve(int more) {
        if (bytes.length - size < more) {
            grow(more);
        }
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
    }

    public JsonOutput clear() {
        size = 0;
        return this;
    }

    public int size() {
        return size;
    }

    /** Writes what has been built, and starts afresh. */
    public void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    /** A copy that a parser need not copy again. */
    public byte[] toPaddedBytes() {
        return Padded.copyOf(bytes, size);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
