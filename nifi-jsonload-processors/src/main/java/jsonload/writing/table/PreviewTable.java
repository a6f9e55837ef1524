package jsonload.writing.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import jsonload.writing.table.binding.Binding;
import jsonload.writing.table.plan.ChildTable;
import jsonload.writing.table.plan.Link;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlan;
import org.jspecify.annotations.Nullable;

/**
 * A table as a load would leave it.
 *
 * @param array null for a root, and for a child the place of its elements in the row
 * @param key the indexes of the columns that identify a row
 */
public record PreviewTable(
        TableName name,
        @Nullable String array,
        boolean isNew,
        List<Field> fields,
        List<Integer> key,
        TableOptions.Write write) {
    /** The usual name of the column that a load fills with ids of its own. */
    public static final String ROW_ID = Link.ROW_ID;

    /**
     * A column, with what feeds it in words.
     *
     * @param former the column as it is now, or null if it has yet to be made
     */
    public record Field(
            TableColumn column,
            @Nullable TableColumn former,
            @Nullable String from) {
        public boolean widens() {
            return former != null && !former.type().equals(column.type());
        }
    }

    /** The plans are those before and after the changes. The list has the tables from the root down to this one's parent. */
    static PreviewTable of(
            TablePlan before, TablePlan after, @Nullable ChildTable child, @Nullable String array, List<Table> above) {
        Map<String, String> feeds = new HashMap<>();
        after.state.bindings().byColumn().forEach((name, binding) -> feeds.put(name, describe(binding)));
        after.bound.rows.mappings().forEach(mapping -> feeds.put(mapping.column(), mapping.from()));
        if (child != null) {
            child.link()
                    .parts()
                    .forEach(part -> feeds.put(
                            part.column(), above.get(part.level()).name().name() + "." + part.parentColumn()));
            child.link().positions().keySet().forEach(name -> feeds.put(name, "the position in the array"));
        }
        List<String> names = after.table.names();
        List<Field> fields = new ArrayList<>();
        for (TableColumn column : after.table.columns()) {
            int former = before.table.names().indexOf(column.name());
            fields.add(new Field(
                    column, former < 0 ? null : before.table.columns().get(former), feeds.get(column.name())));
        }
        List<String> key =
                after.key.columns().isEmpty() ? after.table.constraints().primaryKey() : after.keyNames();
        return new PreviewTable(
                after.table.name(),
                array,
                before.state.isAbsent(),
                fields,
                names.containsAll(key) ? key.stream().map(names::indexOf).toList() : List.of(),
                after.replacesTable() ? TableOptions.Write.REPLACE : after.write);
    }

    /** Null for a column that only a key, a path or an expression feeds. */
    private static @Nullable String describe(Binding binding) {
        return switch (binding.holds()) {
            case TEXT -> "the values that do not fit " + binding.owner();
            case REST -> "the other keys of " + binding.source();
            case RESCUED -> "the keys that have no column";
            case ROW_ID -> "a new id for each row";
            case VALUES, OBJECTS, LINK, ELEMENTS -> null;
        };
    }
}
