package jsonload.keyvalue;

import java.time.ZoneOffset;
import java.util.Map;
import jsonload.encode.ColumnWriter;
import jsonload.encode.ValueWriter;
import jsonload.lines.JsonLines;
import jsonload.load.Input;
import jsonload.load.RowAccounting;
import jsonload.plan.Gaps;
import jsonload.record.Records;
import jsonload.type.ColumnType;

/** Reads inputs as their leaves. */
public record KeyValueLoader(Map<String, String> texts) implements Records.Source, JsonLines.Source {
    private static final ValueWriter VALUES = new ValueWriter(ColumnType.UNTYPED, ZoneOffset.UTC);
    private static final ColumnWriter COLUMNS = new ColumnWriter(Leaves.COLUMNS, VALUES, VALUES, true);

    @Override
    public Leaves open(Input input, RowAccounting accounting) {
        return new Leaves(input, accounting, texts);
    }

    @Override
    public Gaps write(Input input, RowAccounting accounting, JsonLines lines) {
        Leaves leaves = open(input, accounting);

        for (Object[] leaf = leaves.nextLeaf(); leaf != null; leaf = leaves.nextLeaf()) {
            COLUMNS.write(leaf, lines.json());
            lines.endLine();
        }
        return Gaps.NONE;
    }
}
