package jsonload.writing.table.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Database;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a child table find those above them. Level 0 is the root, and level 1 its children.
 *
 * @param positions the columns that hold an element's index, with the level of that element
 */
public record Link(List<Part> parts, SequencedMap<String, Integer> positions, boolean hasForeignKey) {
    public static final String ROW_ID = "_row_id";
    private static final String INDEX = "_index";

    /** A column that holds the value of a column at a level above. */
    public record Part(String column, int level, String parentColumn) {}

    /** In the order of the primary key of a table that is made. */
    public List<String> columns() {
        return Stream.concat(parts.stream().map(Part::column), positions.keySet().stream())
                .toList();
    }

    /** For a table that is to be made at a level. */
    static Link planned(RootKey root, int level, ColumnNames naming) {
        SequencedMap<String, Integer> positions = new LinkedHashMap<>();
        IntStream.rangeClosed(1, level).forEach(each -> positions.put(indexName(each), each));
        return new Link(partsFor(root.key(), root, naming), positions, false);
    }

    private static String indexName(int level) {
        return level == 1 ? INDEX : INDEX + level;
    }

    private static List<Part> partsFor(List<String> key, RootKey root, ColumnNames naming) {
        if (key.equals(List.of(root.rowId()))) {
            return List.of(new Part(root.rowId(), 0, root.rowId()));
        }
        List<String> names = naming.assign(
                key.stream()
                        .map(column -> KeyPath.of(root.table().name() + "_" + column))
                        .toList(),
                List.of());
        return IntStream.range(0, key.size())
                .mapToObj(i -> new Part(names.get(i), 0, key.get(i)))
                .toList();
    }

    /** For a table that exists: by its foreign keys, and else by the names that a table of ours would have. Null when it has neither. */
    static @Nullable Link of(TableState child, List<Table> above, RootKey root, Database database) throws SQLException {
        Table table = child.table();
        List<String> free = new ArrayList<>(table.names());
        List<Part> parts = new ArrayList<>();
        for (int level = above.size() - 1; level >= 0; level--) {
            Constraints.Reference key = foreignKeyTo(above.get(level), table, database.catalog());
            for (int i = 0; key != null && i < key.columns().size(); i++) {
                if (free.remove(key.columns().get(i))) {
                    parts.add(new Part(
                            key.columns().get(i), level, key.parentColumns().get(i)));
                }
            }
        }
        boolean hasForeignKey = !parts.isEmpty();
        // A column that is bound to a key of the elements stays that key's.
        free.removeIf(name -> child.bindings().of(name) != null);
        if (parts.stream().noneMatch(part -> part.level == 0)) {
            parts.addAll(byNames(free, root, ColumnNames.of(database, Table.absent(table.name()), Set.of())));
        }

        SequencedMap<String, Integer> positions = new LinkedHashMap<>();
        for (int level = 1; level <= above.size(); level++) {
            int index = Spelling.indexOf(indexName(level), free);
            if (index >= 0) {
                positions.put(free.get(index), level);
            }
        }
        // A table that refers to its own parent needs only its own index.
        if (positions.size() == 1
                && positions.containsValue(1)
                && parts.stream().anyMatch(part -> part.level == above.size() - 1)) {
            positions.replaceAll((column, level) -> above.size());
        }
        return parts.isEmpty() ? null : new Link(parts, positions, hasForeignKey);
    }

    private static Constraints.@Nullable Reference foreignKeyTo(Table parent, Table child, TableCatalog catalog)
            throws SQLException {
        List<Constraints.Reference> keys =
                parent.isAbsent() ? List.of() : catalog.foreignKeys(child.name(), parent.name());
        List<Constraints.Reference> named = keys.stream()
                .filter(key -> IntStream.range(0, key.columns().size())
                        .allMatch(i -> key.columns()
                                .get(i)
                                .equalsIgnoreCase(parent.name().name() + "_"
                                        + key.parentColumns().get(i))))
                .toList();
        if (keys.size() > 1 && named.isEmpty()) {
            throw new LoadFailure(
                    "The child table %s has several foreign keys to %s. Name the column of the one that links its rows %s_%s"
                            .formatted(
                                    child.name(),
                                    parent.name(),
                                    parent.name().name(),
                                    keys.getFirst().parentColumns().getFirst()));
        }
        return keys.isEmpty() ? null : (named.isEmpty() ? keys : named).getFirst();
    }

    private static List<Part> byNames(List<String> columns, RootKey root, ColumnNames naming) {
        for (List<String> key : root.candidates()) {
            List<Part> found = new ArrayList<>();
            for (Part part : partsFor(key, root, naming)) {
                int index = Spelling.indexOf(part.column, columns);
                index = index >= 0 ? index : Spelling.indexOf(root.table().name() + "_" + part.parentColumn, columns);
                if (index >= 0) {
                    found.add(new Part(columns.get(index), 0, part.parentColumn));
                }
            }
            if (found.size() == key.size()) {
                return found;
            }
        }
        return List.of();
    }
}
