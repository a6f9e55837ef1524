package jsonload.reading.rows;

/**
 * Where a text lies in the input that it was cut from, and the state of the scanner there.
 *
 * @param indent of the first line, or -1 when the text starts a line
 * @param frames the containers that are open at the start, as the scanner wrote them down
 * @param continues whether more of the input followed, so that open containers at the end are no damage
 * @param startsLine whether the first row was the first thing on its line
 * @param rowIndent of the rows before it, or -1
 */
public record Origin(
        long row,
        long line,
        long offset,
        int indent,
        String frames,
        boolean continues,
        boolean startsLine,
        int rowIndent) {
    public static final Origin START = new Origin(1, 1, 0, -1, "", false, true, -1);

    public Origin withContinues(boolean more) {
        return new Origin(row, line, offset, indent, frames, more, startsLine, rowIndent);
    }
}
