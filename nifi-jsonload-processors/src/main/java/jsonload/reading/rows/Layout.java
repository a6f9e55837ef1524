package jsonload.reading.rows;

import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.Parsers;
import jsonload.reading.json.Syntax;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;

/**
 * How rows lie in the text.
 *
 * @param linePrefix whether text may stand before the JSON on each line
 * @param repeatedRoot what to do when a key of the root occurs twice
 */
public record Layout(
        Parsers parsers,
        LineRule lines,
        JsonPath root,
        boolean stripOuterArray,
        RowLayout rows,
        boolean linePrefix,
        DuplicateKeys repeatedRoot,
        int maxRowSize) {
    private static final int DEFAULT_ROW_SIZE = 64 << 20;

    /** A decoded value takes about 100 bytes, so a row takes about three times Max Row Size at most. */
    private static final int ROW_BYTES_PER_VALUE = 32;

    /** The most values of one row that may be held in memory. */
    public static long maxValues(int maxRowSize) {
        return memoryUnit(maxRowSize) / ROW_BYTES_PER_VALUE;
    }

    public Syntax syntax() {
        return parsers.syntax();
    }

    public Layout withRoot(JsonPath other) {
        return new Layout(parsers, lines, other, stripOuterArray, rows, linePrefix, repeatedRoot, maxRowSize);
    }

    /** Whether the rows are the members of an object, or lie under them. */
    public boolean isKeyed() {
        return root.steps().contains(new Step.Members());
    }

    /** What the limits on memory are multiples of. Raising Max Row Size raises it, and lowering that leaves it as it is. */
    public long memoryUnit() {
        return memoryUnit(maxRowSize);
    }

    private static long memoryUnit(int maxRowSize) {
        return Math.max(maxRowSize, DEFAULT_ROW_SIZE);
    }

    /** Whether scalars are rows too. */
    boolean anyValue() {
        return rows == RowLayout.VALUES;
    }

    /** The layout of JSON that a string at the root holds. */
    Layout insideString() {
        return new Layout(
                parsers, LineRule.FREE, JsonPath.WHOLE, stripOuterArray, rows, false, repeatedRoot, maxRowSize);
    }
}
