package jsonload.writing.keyvalue;

import java.time.ZoneOffset;
import java.util.Map;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.Mismatches;
import jsonload.writing.encode.ColumnWriter;
import jsonload.writing.encode.ValueWriter;
import jsonload.writing.lines.JsonLines;
import jsonload.writing.record.Records;

/** Reads inputs as their leaves. */
public record KeyValueLoader(Map<String, String> texts) implements Records.Source, JsonLines.Source {
    private static final ValueWriter VALUES = new ValueWriter(ColumnType.UNTYPED, ZoneOffset.UTC);
    private static final ColumnWriter COLUMNS = new ColumnWriter(Leaves.COLUMNS, VALUES, VALUES, true);

    @Override
    public Leaves open(Input input, RowAccounting accounting) {
        return new Leaves(input, accounting, texts);
    }

    @Override
    public Mismatches write(Input input, RowAccounting accounting, JsonLines lines) {
        Leaves leaves = open(input, accounting);

        for (Object[] leaf = leaves.nextLeaf(); leaf != null; leaf = leaves.nextLeaf()) {
            COLUMNS.write(leaf, lines.json());
            lines.endLine();
        }
        return Mismatches.NONE;
    }
}
