package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.io.Serial;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.RowCounts;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.SqlErrors;
import jsonload.writing.database.TableName;
import jsonload.writing.table.write.OwnRows;
import org.jspecify.annotations.Nullable;

/**
 * Records labelled loads in their table, and has a {@link RejectLog} record their rejects. One of these serves a transaction. Users keep that table, so its columns change only with a migration.
 */
final class LoadLog implements AutoCloseable {
    static final List<OwnTable> TABLES = List.of(OwnTable.REJECTS, OwnTable.LOADS);
    static final List<String> LOAD_KEY = List.of("table_name", "label");

    static final List<NewColumn> LOAD_COLUMNS = columns(
            text("filename"),
            text("checksum"),
            number("rows_total"),
            number("rows_loaded"),
            number("rows_rejected"),
            number("rows_filtered"));

    /** What an earlier load with the same label recorded. */
    record Earlier(String checksum, long loaded, long rejected, long filtered) {}

    /** A label as the table of loads knows it. */
    record Key(TableName table, String label) {}

    /** One input that is being loaded with a label. */
    static final class Entry {
        final Key key;
        final InputRows rows;

        /** Null until the input has been read to its end. */
        @Nullable
        String checksum;

        /** Its row in the table of loads, once that is written. */
        private @Nullable Object @Nullable [] recorded;

        private Entry(Key key, InputRows rows) {
            this.key = key;
            this.rows = rows;
        }

        boolean isClaimed() {
            return recorded != null;
        }

        /** The rows that are not settled yet count as loaded, which they mostly are. */
        Earlier asEarlier() {
            RowCounts counts = rows.counts();
            return new Earlier(
                    String.valueOf(checksum), counts.loaded() + rows.unsettled(), counts.rejected(), counts.filtered());
        }
    }

    /** The database has refused a label. */
    static final class Refused extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        final SQLException error;

        private Refused(SQLException error) {
            super(error);
            this.error = error;
        }
    }

    private final Database database;
    private final List<Entry> entries = new ArrayList<>();
    private final RejectLog rejects;
    private final Object now;

    /** How many of the entries have been claimed. */
    private int claimed;

    LoadLog(Database database) {
        this.database = database;
        this.now = database.timeOf(Instant.now());
        this.rejects = new RejectLog(database, now);
    }

    static NewColumn text(String name) {
        return new NewColumn(name, ColumnType.TEXT, true);
    }

    static NewColumn number(String name) {
        return new NewColumn(name, ColumnType.LONG, true);
    }

    /** The columns that the tables of loads and of rejects both begin with, and then the given ones. */
    static List<NewColumn> columns(NewColumn... own) {
        List<NewColumn> columns = new ArrayList<>(List.of(
                new NewColumn("table_name", new ColumnType.Text(OwnTable.NAME_LENGTH), false),
                new NewColumn("label", new ColumnType.Text(Label.MAX_LENGTH), false),
                new NewColumn("loaded_at", ColumnType.TIMESTAMP, false)));
        columns.addAll(List.of(own));
        return List.copyOf(columns);
    }

    /** What is recorded for those of the labels that have been used. */
    Map<Key, Earlier> find(Collection<Key> keys) throws SQLException {
        Map<Key, Earlier> found = new HashMap<>();
        for (Map.Entry<TableName, List<Key>> group : byLog(keys, key -> key).entrySet()) {
            List<@Nullable Object @Nullable []> rows = loadsIn(group.getKey())
                    .find(
                            group.getValue().stream()
                                    .map(key -> new @Nullable Object[] {key.table.name(), key.label})
                                    .toList(),
                            List.of("checksum", "rows_loaded", "rows_rejected", "rows_filtered"),
                            "");
            for (int i = 0; i < rows.size(); i++) {
                @Nullable Object[] row = rows.get(i);
                if (row != null) {
                    found.put(
                            group.getValue().get(i),
                            new Earlier(String.valueOf(row[0]), countOf(row[1]), countOf(row[2]), countOf(row[3])));
                }
            }
        }
        return found;
    }

    private static long countOf(@Nullable Object value) {
        return value instanceof Number number ? number.longValue() : 0;
    }

    /** Each schema has a table of loads. */
    private static <T> Map<TableName, List<T>> byLog(Collection<T> items, Function<T, Key> keyOf) {
        return items.stream().collect(Collectors.groupingBy(item -> OwnTable.LOADS.beside(keyOf.apply(item).table)));
    }

    private OwnRows loadsIn(TableName log) {
        return new OwnRows(database, log, LOAD_COLUMNS, LOAD_KEY);
    }

    /** Starts on an input whose label is free. */
    Entry start(Key key, InputRows rows) {
        entries.add(new Entry(key, rows));
        rows.addRejectListener((reject, row) -> rejects.add(key, reject, row));
        return entries.getLast();
    }

    /** Takes back the last input, if it is this one. Its label must not have been claimed. */
    void discard(InputRows rows) {
        if (entries.size() > claimed && entries.getLast().rows == rows) {
            entries.removeLast();
        }
    }

    /**
     * Takes the labels of the inputs so far, with the counts that they are likely to end with. This waits for another load that holds
     * one of them, and fails if that load commits.
     */
    void claim() throws SQLException {
        // Two tasks that take their labels in the same order cannot each wait for the other.
        List<Entry> unclaimed = entries.subList(claimed, entries.size()).stream()
                .sorted(Comparator.comparing((Entry entry) -> entry.key.label)
                        .thenComparing(entry -> entry.key.table.name()))
                .toList();
        claimed = entries.size();
        for (Entry entry : unclaimed) {
            entry.recorded = rowOf(entry);
        }
        try {
            write(unclaimed, OwnRows::insert);
        } catch (SQLException e) {
            if (database.errors().causeOf(e) == SqlErrors.Cause.ROW) {
                throw new Refused(e);
            }
            throw e;
        }
    }

    private @Nullable Object[] rowOf(Entry entry) throws SQLException {
        Earlier counts = entry.asEarlier();
        return new @Nullable Object[] {
            entry.key.table.name(),
            entry.key.label,
            now,
            rejects.readable(requireNonNull(entry.rows.input.label()).filename()),
            entry.checksum,
            counts.loaded + counts.rejected + counts.filtered,
            counts.loaded,
            counts.rejected,
            counts.filtered
        };
    }

    private interface Operation {
        void apply(OwnRows table, List<@Nullable Object[]> rows) throws SQLException;
    }

    private void write(List<Entry> some, Operation operation) throws SQLException {
        for (Map.Entry<TableName, List<Entry>> group :
                byLog(some, entry -> entry.key).entrySet()) {
            operation.apply(
                    loadsIn(group.getKey()),
                    group.getValue().stream()
                            .map(entry -> requireNonNull(entry.recorded))
                            .toList());
            database.transaction().keep();
        }
    }

    /** Corrects the counts that have turned out otherwise, and frees the labels of the inputs that have failed. */
    void finish() throws SQLException {
        List<Entry> failed = new ArrayList<>();
        List<Entry> changed = new ArrayList<>();
        for (Entry entry : entries) {
            @Nullable Object[] row = rowOf(entry);
            if (entry.rows.failure() != null) {
                failed.add(entry);
            } else if (!Arrays.equals(row, entry.recorded)) {
                entry.recorded = row;
                changed.add(entry);
            }
        }
        write(failed, OwnRows::delete);
        write(changed, OwnRows::upsert);
    }

    @Override
    public void close() throws SQLException {
        rejects.close();
    }
}
