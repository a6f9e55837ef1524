package jsonload.reading.layout;

import java.util.List;
import java.util.StringJoiner;
import jsonload.model.fault.Spelling;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowLayout;
import org.jspecify.annotations.Nullable;

/**
 * The settings that find the rows of a text. Each is null where it can stay as it is by default.
 *
 * @param header the text of the property Header
 */
public record LayoutSettings(
        @Nullable JsonPath root,
        @Nullable RowLayout rows,
        @Nullable String header,
        boolean linePrefix) {
    static final LayoutSettings LINE_PREFIX = new LayoutSettings(null, null, null, true);

    /** For the rows at a path, which may be the whole document. */
    static LayoutSettings at(List<Step> path, @Nullable RowLayout rows, @Nullable String header) {
        return new LayoutSettings(path.isEmpty() ? null : JsonPath.of(false, path), rows, header, false);
    }

    /** Whether a layout has the main one of these settings already. */
    boolean areIn(Layout layout) {
        return rows != null
                ? rows == layout.rows()
                : root != null ? root.steps().equals(layout.root().steps()) : !linePrefix || layout.linePrefix();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" and ", "", header == null ? "" : ", with Header = " + header);
        if (root != null) {
            text.add("JSON Root = " + root);
        }
        if (rows != null) {
            text.add("Row Layout = " + Spelling.fold(rows.name()));
        }
        return linePrefix ? "Line Prefix = true" : text.toString();
    }
}
