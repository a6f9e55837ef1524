package jsonload.reading.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MemberKey;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** A document with an array for each column, or an object by index. It is held whole. */
final class ColumnRows implements Conversion {
    /** A cell takes eight bytes here, and a column about twelve times that. */
    private static final int ROW_BYTES_PER_CELL = 8;

    private static final int CELLS_PER_COLUMN = 12;

    private final long maxCells;
    private final List<Column> columns = new ArrayList<>();
    private IndexKeys indexes = new IndexKeys();
    private byte[] bytes = {};
    private long cells;
    private @Nullable Fault fault;

    private static final class Column {
        private final String name;
        private final MemberKey key;
        private final TokenType type;

        /** The start and end of each row's value. Both are 0 where it has none. */
        private int[] ranges = new int[2];

        private int length;

        Column(String name, TokenType type) {
            this.name = name;
            this.key = new MemberKey(name);
            this.type = type;
        }

        boolean has(int row) {
            return 2 * row < ranges.length && ranges[2 * row + 1] != 0;
        }
    }

    ColumnRows(Layout layout) {
        maxCells = layout.memoryUnit() / ROW_BYTES_PER_CELL;
    }

    @Override
    public void read(RowParser parser) {
        bytes = parser.bytes();
        columns.clear();
        indexes = indexes.count() == 0 ? indexes : new IndexKeys();
        cells = 0;
        fault = null;
        if (parser.token() != TokenType.OBJECT) {
            refuse("expected an object of columns, found " + parser.token().describe());
            return;
        }
        while (parser.next()) {
            String name = parser.key();
            Column column = new Column(name, parser.token());
            columns.add(column);
            spend(CELLS_PER_COLUMN);
            readCells(column, parser);
            Column first = columns.getFirst();
            if (!column.type.isContainer() || column.type != first.type) {
                refuse("expected %s for the column %s, found %s"
                        .formatted(
                                first.type.isContainer() ? first.type.describe() : "an array",
                                Fault.quote(name),
                                column.type.describe()));
            } else if (column.type == TokenType.ARRAY && column.length != first.length) {
                refuse("the column %s has %s values, and %s has %s"
                        .formatted(Fault.quote(name), column.length, Fault.quote(first.name), first.length));
            }
        }
    }

    private void readCells(Column column, RowParser parser) {
        if (column.type == TokenType.ARRAY) {
            while (parser.next()) {
                put(column, column.length, parser);
            }
        } else if (column.type == TokenType.OBJECT) {
            int row = -1;
            while (parser.next()) {
                String index = parser.key();
                row = indexes.numberOf(index, row + 1);
                if (column.has(row)) {
                    refuse("the column %s has the index %s twice"
                            .formatted(Fault.quote(column.name), Fault.quote(index)));
                }
                put(column, row, parser);
            }
        } else {
            parser.skipValue();
        }
    }

    private void put(Column column, int row, RowParser parser) {
        if (row >= column.length) {
            spend(row + 1 - column.length);
            column.length = row + 1;
        }
        if (2 * row >= column.ranges.length) {
            column.ranges = Arrays.copyOf(column.ranges, 2 * (row + row / 4 + 1));
        }
        column.ranges[2 * row] = parser.tokenStart();
        column.ranges[2 * row + 1] = parser.skipValue();
    }

    private void spend(int more) {
        cells += more;
        if (cells > maxCells) {
            throw new LoadFailure(
                    "A document of columns has more cells than fit in memory: Max Row Size allows " + maxCells);
        }
    }

    private void refuse(String reason) {
        fault = fault != null ? fault : new Fault(Fault.Kind.SHAPE, reason);
    }

    @Override
    public @Nullable Fault accept() {
        return fault;
    }

    @Override
    public int count() {
        return columns.isEmpty() ? 0 : Math.max(indexes.count(), columns.getFirst().length);
    }

    @Override
    public void writeMembers(int row, JsonOutput object) {
        if (indexes.count() > 0) {
            ConvertingScanner.KEY_MEMBER.writeTo(object).string(indexes.get(row));
        }
        for (Column column : columns) {
            if (column.has(row)) {
                column.key.writeTo(object).raw(bytes, column.ranges[2 * row], column.ranges[2 * row + 1]);
            }
        }
    }

    /** A document of this row alone, which loads with the same properties. */
    @Override
    public RowText textOf(int row, RowText document) {
        if (row < 0) {
            return document;
        }
        JsonOutput json = new JsonOutput().put('{');
        for (Column column : columns) {
            if (column.has(row)) {
                json.key(column.name);
                (indexes.count() == 0 ? json.put('[') : json.put('{').key(indexes.get(row)))
                        .raw(bytes, column.ranges[2 * row], column.ranges[2 * row + 1])
                        .put(indexes.count() == 0 ? ']' : '}');
            }
        }
        return document.withText(json.put('}').toBytes());
    }
}
