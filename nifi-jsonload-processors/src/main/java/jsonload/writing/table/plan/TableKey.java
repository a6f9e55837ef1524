package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.fault.Spelling;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.Table;

/**
 * The columns by which stored rows are found, or which become the primary key of a table that is made.
 *
 * @param columns their indexes; empty when rows are only inserted into a table that exists
 * @param version the index of the Version Column, or -1
 * @param takesNull whether null is a value like any other in it
 * @param warnings what is amiss with Key Columns where nothing depends on it
 */
public record TableKey(List<Integer> columns, int version, boolean takesNull, List<String> warnings) {
    /** The columns that even a delete needs. */
    public List<Integer> needed() {
        return version < 0 || columns.contains(version)
                ? columns
                : Stream.concat(columns.stream(), Stream.of(version)).toList();
    }

    static TableKey of(TableOptions options, TableProjection projection) {
        if (options.write() != TableOptions.Write.INSERT || projection.columns.table.isAbsent()) {
            return find(options, projection);
        }
        try {
            if (!options.keyColumns().isEmpty()) {
                find(options, projection);
            }
            return new TableKey(List.of(), -1, false, List.of());
        } catch (BadSetting e) {
            return new TableKey(
                    List.of(), -1, false, List.of("Key Columns keeps no key from repeating: " + e.reason()));
        }
    }

    private static TableKey find(TableOptions options, TableProjection projection) {
        Table table = projection.columns.table;
        List<String> names = projection.columns.names();
        List<Integer> key = new ArrayList<>();
        for (String name : options.keyColumns().isEmpty() ? table.constraints().primaryKey() : options.keyColumns()) {
            if (projection.sources.columnNamed(name) < 0 && options.keyColumns().isEmpty()) {
                throw new LoadFailure(
                        "The primary key of the table " + table.name()
                                + " is on a part of a column, or on a computed one. Name a unique key of whole columns in Key Columns");
            }
            key.add(requireColumn(Options.KEY_COLUMNS, name, projection));
        }
        String versionName = options.versionColumn();
        int version = versionName == null ? -1 : requireColumn(Options.VERSION_COLUMN, versionName, projection);
        if (key.isEmpty()
                && (options.write() == TableOptions.Write.UPSERT
                        || options.write() == TableOptions.Write.INSERT_NEW
                        || options.deleteWhen() != null
                        || version >= 0)) {
            throw new NoKey(table);
        } else if (key.isEmpty() || table.isAbsent() || options.keyColumns().isEmpty()) {
            return new TableKey(key, version, false, List.of());
        }
        Constraints.UniqueKey index =
                table.constraints().uniqueKeyOn(key.stream().map(names::get).toList());
        if (index == null) {
            throw new BadSetting(
                    Options.KEY_COLUMNS.name(),
                    "the table " + table.name() + " has no unique index on exactly "
                            + Fault.list(options.keyColumns()));
        }
        return new TableKey(key, version, index.takesNull(), List.of());
    }

    private static int requireColumn(Option<?> property, String name, TableProjection projection) {
        int column = projection.sources.columnNamed(name);
        if (column < 0) {
            throw new BadSetting(
                    property.name(),
                    "there is no column " + Fault.quote(name) + Spelling.suggest(name, projection.columns.names())
                            + ". The columns are " + Fault.list(projection.columns.names()));
        }
        return column;
    }
}
