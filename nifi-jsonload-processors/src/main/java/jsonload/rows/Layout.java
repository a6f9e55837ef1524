package jsonload.rows;

import jsonload.json.DuplicateKeys;
import jsonload.json.Syntax;
import jsonload.path.JsonPath;

/**
 * How rows lie in the text.
 *
 * @param anyValue whether scalars are rows too
 * @param repeatedRoot what to do when a key of the root occurs twice
 */
public record Layout(
        Syntax syntax,
        LineRule lines,
        JsonPath root,
        boolean stripOuterArray,
        boolean anyValue,
        DuplicateKeys repeatedRoot,
        int maxRowSize) {
    public Layout withRoot(JsonPath other) {
        return new Layout(syntax, lines, other, stripOuterArray, anyValue, repeatedRoot, maxRowSize);
    }

    /** The layout of JSON that a string at the root holds. */
    Layout insideString() {
        return new Layout(syntax, LineRule.FREE, JsonPath.WHOLE, stripOuterArray, anyValue, repeatedRoot, maxRowSize);
    }
}
