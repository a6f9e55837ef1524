package jsonload.preview;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jsonload.model.fault.Fault;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.reading.json.JsonValue;
import jsonload.writing.database.TableColumn;
import jsonload.writing.encode.ValueWriter;
import jsonload.writing.table.PreviewTable;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.write.PendingRow;
import org.jspecify.annotations.Nullable;

/** Collects the rows that a sample gives one table, and finds the values that repeat among them. */
final class TableRows {
    private static final Pattern KEY_NAME = Pattern.compile("(.*_)?(id|uuid|key|code|sku|number|no)");

    final PreviewTable table;
    final Grid grid;
    private final ValueWriter values;
    private final int[] key;
    private final Set<Object> keys = new HashSet<>();
    private long seen;
    private long repeats;

    /** The values of each column that has a name for a key, as long as every row has had one of its own. */
    private final Map<Integer, Set<Object>> distinct = new TreeMap<>();

    /** The columns that are named id or _id, as long as every row has had a value in them. */
    private final List<Integer> ids = new ArrayList<>();

    TableRows(PreviewTable table, ZoneId zone) {
        this.table = table;
        this.values = new ValueWriter(ColumnType.UNTYPED, zone);
        this.key = table.key().stream().mapToInt(i -> i).toArray();
        List<Grid.Heading> headings = new ArrayList<>();
        for (PreviewTable.Field field : table.fields()) {
            TableColumn column = field.column();
            TableColumn former = field.former();
            if (KEY_NAME.matcher(column.name()).matches()
                    && !column.name().equals(PreviewTable.ROW_ID)
                    && !column.type().equals(ColumnType.JSON)) {
                distinct.put(headings.size(), new HashSet<>());
                if (isPlainId(column.name())) {
                    ids.add(headings.size());
                }
            }
            headings.add(new Grid.Heading(
                    column.name(),
                    column.sqlType(),
                    field.from(),
                    former == null ? Grid.State.NEW : field.widens() ? Grid.State.WIDENED : Grid.State.SAME,
                    former != null && field.widens() ? former.sqlType() : null,
                    table.key().contains(headings.size())));
        }
        this.grid = new Grid(
                table.name().toString(), table.array(), table.isNew() ? Grid.State.NEW : Grid.State.SAME, headings);
    }

    /** Takes note of the key of a root row. Gives a fault if the row would be refused for repeating an earlier key. */
    @Nullable
    Fault refusalOf(PendingRow row) {
        seen++;
        if (key.length == 0 || row.deletes() || keys.add(row.valuesIn(key))) {
            return null;
        }
        repeats++;
        return table.write() == TableOptions.Write.INSERT || table.write() == TableOptions.Write.REPLACE
                ? new Fault(Fault.Kind.DATABASE, "an earlier row of the input has the same key")
                : null;
    }

    void add(PendingRow row) {
        grid.add(() -> new Grid.Row(
                IntStream.range(0, table.fields().size())
                        .mapToObj(i -> cellOf(row, i))
                        .toList(),
                row.deletes()));

        ids.removeIf(column -> Slots.unwrap(row.slots()[column]) == null);
        distinct.entrySet()
                .removeIf(column -> Slots.unwrap(row.slots()[column.getKey()]) == null
                        || !column.getValue().add(row.valuesIn(new int[] {column.getKey()})));
    }

    private Cell cellOf(PendingRow row, int index) {
        TableColumn column = table.fields().get(index).column();
        Object slot = row.slots()[index];
        if (row.deletes() && (slot == null || !table.key().contains(index))) {
            return Cell.BLANK;
        } else if (slot == null && table.write() == TableOptions.Write.UPSERT) {
            return Cell.MISSING;
        } else if (slot == null || Slots.unwrap(slot) == null) {
            return slot != Slots.NULL && column.hasDefault() ? Cell.DEFAULT : Cell.NULL;
        }
        return new Cell(
                column.type().equals(ColumnType.JSON)
                        ? Cell.Kind.JSON
                        : slot instanceof Number ? Cell.Kind.NUMBER : Cell.Kind.TEXT,
                slot instanceof JsonValue written ? written.text() : values.textOf(slot));
    }

    /** The column that looks most like a key, among those in which no value is missing or repeats. */
    Optional<String> likelyKey() {
        return distinct.keySet().stream()
                .map(index -> table.fields().get(index).column().name())
                .filter(name -> grid.total() > 1 || isPlainId(name))
                .min(Comparator.comparing(name -> !isPlainId(name)));
    }

    /** A column named id or _id in which no value is missing. Its values may repeat. */
    Optional<String> idOfEveryRow() {
        return ids.stream()
                .map(index -> table.fields().get(index).column().name())
                .findFirst();
    }

    private static boolean isPlainId(String name) {
        return name.equals("id") || name.equals("_id");
    }

    /** A sentence on the rows that have the key of an earlier one, if any do. */
    Optional<String> repeatedKeys() {
        String fate = switch (table.write()) {
            case INSERT, REPLACE -> "%s is a bad row";
            case INSERT_NEW -> "%s would be skipped";
            default -> "%s would update that row";
        };
        return repeats == 0
                ? Optional.empty()
                : Optional.of("%s of the %s rows for %s %s the key %s of an earlier row, so %s"
                        .formatted(
                                repeats,
                                seen,
                                table.name(),
                                repeats == 1 ? "has" : "have",
                                Fault.list(table.key().stream()
                                        .map(index -> grid.headings.get(index).name())
                                        .toList()),
                                fate.formatted(repeats == 1 ? "it" : "each")));
    }
}
