package jsonload.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import jsonload.input.Bytes;

/** A key in its quotes and with its colon, prepared for comparing eight bytes at a time. */
public final class ExpectedKey {
    final int length;
    private final long[] words;
    private final long lastMask;

    public ExpectedKey(String name) {
        StringBuilder text = new StringBuilder();
        JsonText.appendQuoted(name, text);
        byte[] bytes = text.append(':').toString().getBytes(UTF_8);
        length = bytes.length;
        words = new long[Math.ceilDiv(length, Long.BYTES)];
        byte[] padded = Arrays.copyOf(bytes, words.length * Long.BYTES);
        for (int i = 0; i < words.length; i++) {
            words[i] = Bytes.wordAt(padded, i * Long.BYTES);
        }
        lastMask = -1L >>> (Byte.SIZE * (padded.length - length));
    }

    /** Whether the key stands at an index, with more bytes after it before the end. */
    boolean isAt(byte[] bytes, int index, int end) {
        int last = words.length - 1;
        if (end - index <= words.length * Long.BYTES) {
            return false;
        }
        for (int i = 0; i < last; i++) {
            if (Bytes.wordAt(bytes, index + i * Long.BYTES) != words[i]) {
                return false;
            }
        }
        return (Bytes.wordAt(bytes, index + last * Long.BYTES) & lastMask) == words[last];
    }
}
