package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.TokenStreamLocation;

/**
 * A range of text as Jackson is to read it. A made-up opening comes first, which puts Jackson inside a container. In lenient text,
 * Python's True, False and None become JSON's words, which are as long. The words are replaced inside strings and keys too, so strings and keys must be read from the original text and not from Jackson.
 */
final class JacksonInput extends InputStream {
    private static final List<byte[]> PYTHON_WORDS = bytesOf("True", "False", "None");
    private static final List<byte[]> JSON_WORDS = bytesOf("true", "false", "null");
    private static final int LONGEST_WORD = 5;

    private static final int SPARE_BYTES = 32;

    private final boolean hasPythonWords;
    private byte[] opening;
    private byte[] text;
    int from;
    private int to;
    private int expectedLength;
    private boolean hasEnded;

    /** How many bytes Jackson had been given before this opening. */
    private long earlier;

    /** It is negative inside the opening. */
    private int offset;

    /** Most values end long before the range does, so not much more than the expected length is handed over at first. */
    JacksonInput(String opening, byte[] text, int from, int to, boolean hasPythonWords, int expectedLength) {
        this.expectedLength = expectedLength;
        this.opening = opening.getBytes(ISO_8859_1);
        this.text = text;
        this.from = from;
        this.to = to;
        this.hasPythonWords = hasPythonWords;
        this.offset = -opening.length();
    }

    /** Goes on with another opening and range, wherever it stands in this one. */
    void continueWith(String nextOpening, byte[] nextText, int nextFrom, int nextTo, int nextLength) {
        earlier = handedOver();
        opening = nextOpening.getBytes(ISO_8859_1);
        text = nextText;
        from = nextFrom;
        to = nextTo;
        expectedLength = nextLength;
        offset = -opening.length;
    }

    long handedOver() {
        return earlier + opening.length + offset;
    }

    /** Whether Jackson has been told of the end, after which it reads no more. */
    boolean hasEnded() {
        return hasEnded;
    }

    private static List<byte[]> bytesOf(String... words) {
        return Stream.of(words).map(word -> word.getBytes(ISO_8859_1)).toList();
    }

    /** The index in the text of one of Jackson's locations. */
    int indexOf(TokenStreamLocation location) {
        return from + (int) (location.getByteOffset() - earlier) - opening.length;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int start, int length) {
        int made = 0;
        for (; offset < 0 && made < length; offset++) {
            buffer[start + made++] = opening[opening.length + offset];
        }
        if (offset < 0) {
            return made;
        }
        int first = from + offset;
        int count = Math.min(Math.min(length - made, Math.max(offset, expectedLength) + SPARE_BYTES), to - first);
        System.arraycopy(text, first, buffer, start + made, count);
        if (hasPythonWords) {
            replaceWords(first, first + count, buffer, start + made - first);
        }
        offset += count;
        hasEnded = made + count == 0 && length > 0;
        return hasEnded ? -1 : made + count;
    }

    /** The range of the text lies in the buffer, at indexes that are larger by the shift. A word may begin before it or end after it. */
    private void replaceWords(int first, int end, byte[] buffer, int shift) {
        for (int i = Math.max(from, first - LONGEST_WORD); i < end; i++) {
            byte[] word = text[i] == 'T' || text[i] == 'F' || text[i] == 'N' ? jsonWordAt(i) : null;
            if (word != null) {
                for (int j = Math.max(i, first); j < Math.min(i + word.length, end); j++) {
                    buffer[j + shift] = word[j - i];
                }
            }
        }
    }

    /** The JSON word for the Python word at an index, or null. A word after a backslash is left alone, since changing its first letter would change the escape. */
    private byte @Nullable [] jsonWordAt(int index) {
        for (int i = 0;
                i < PYTHON_WORDS.size() && (index == from || !(text[index - 1] == '\\' || isInWord(index - 1)));
                i++) {
            byte[] word = PYTHON_WORDS.get(i);
            int end = index + word.length;
            if (end <= to && Arrays.equals(text, index, end, word, 0, word.length) && (end == to || !isInWord(end))) {
                return JSON_WORDS.get(i);
            }
        }
        return null;
    }

    private boolean isInWord(int index) {
        return Character.isLetterOrDigit(text[index]);
    }
}
