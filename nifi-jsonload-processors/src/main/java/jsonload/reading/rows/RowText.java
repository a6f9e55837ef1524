package jsonload.reading.rows;

import java.util.Arrays;
import jsonload.reading.json.JsonOutput;
import org.jspecify.annotations.Nullable;

/**
 * A row's place and text, which stay valid when the scanner moves on.
 *
 * @param member the file that it is in, in an archive
 */
public record RowText(
        long number,
        long line,
        long offset,
        byte[] bytes,
        int from,
        int to,
        Replay replay,
        @Nullable String member) {
    public int length() {
        return to - from;
    }

    public byte[] raw() {
        return length() == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, to);
    }

    /** The text that loads as this row with the same properties. Null when that is its raw text. */
    public byte @Nullable [] replayed() {
        return replay == Replay.BARE
                ? null
                : new JsonOutput()
                        .raw(replay.before())
                        .raw(bytes, from, to)
                        .raw(replay.after())
                        .toBytes();
    }

    public RowText with(long otherNumber, Replay otherReplay, @Nullable String otherMember) {
        return new RowText(otherNumber, line, offset, bytes, from, to, otherReplay, otherMember);
    }

    public RowText withText(byte[] text) {
        return new RowText(number, line, offset, text, 0, text.length, replay, member);
    }
}
