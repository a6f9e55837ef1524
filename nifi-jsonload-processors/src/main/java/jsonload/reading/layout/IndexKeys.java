package jsonload.reading.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** The indexes of a document of columns, numbered as they first come. A map of strings would take five times the memory for millions. */
final class IndexKeys {
    private byte[] text = new byte[64];

    /** Where each index begins in the text, and where the last one ends. */
    private int[] starts = new int[16];

    /** One more than the number of the index with each hash, or 0. It is never more than half full. */
    private int[] slots = new int[32];

    private int count;

    /** The seed is random, so that an input cannot be built whose indexes all collide. */
    private final int seed = ThreadLocalRandom.current().nextInt() | 1;

    int count() {
        return count;
    }

    String get(int number) {
        return new String(text, starts[number], starts[number + 1] - starts[number], UTF_8);
    }

    /** The number of an index, which is new if it has none yet. Columns mostly have their indexes in one order, hence the guess. */
    int numberOf(String index, int guess) {
        byte[] bytes = index.getBytes(UTF_8);
        if (guess < count && isAt(guess, bytes)) {
            return guess;
        }
        int slot = firstSlot(bytes, 0, bytes.length);
        while (slots[slot] != 0 && !isAt(slots[slot] - 1, bytes)) {
            slot = (slot + 1) % slots.length;
        }
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        append(bytes);
        slots[slot] = count;
        if (2 * count > slots.length) {
            rehash();
        }
        return count - 1;
    }

    private boolean isAt(int number, byte[] bytes) {
        return Arrays.equals(text, starts[number], starts[number + 1], bytes, 0, bytes.length);
    }

    private int firstSlot(byte[] bytes, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = Integer.rotateLeft((hash + bytes[i]) * seed, 15);
        }
        return (hash * seed >>> 1) % slots.length;
    }

    private void append(byte[] bytes) {
        int end = starts[count] + bytes.length;
        text = end <= text.length ? text : Arrays.copyOf(text, end + end / 2);
        starts = count + 2 <= starts.length ? starts : Arrays.copyOf(starts, count + count / 2);
        System.arraycopy(bytes, 0, text, starts[count], bytes.length);
        starts[++count] = end;
    }

    private void rehash() {
        slots = new int[3 * count + 1];
        for (int number = 0; number < count; number++) {
            int slot = firstSlot(text, starts[number], starts[number + 1]);
            while (slots[slot] != 0) {
                slot = (slot + 1) % slots.length;
            }
            slots[slot] = number + 1;
        }
    }
}
