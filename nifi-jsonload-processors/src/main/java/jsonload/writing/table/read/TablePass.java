package jsonload.writing.table.read;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jsonload.model.source.SourceRow;
import jsonload.planning.load.Input;
import jsonload.planning.load.Pass;
import jsonload.planning.load.PlanFeed;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.CurrentRow;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.TableName;
import jsonload.writing.database.UncheckedSqlException;
import jsonload.writing.table.plan.TableChooser;
import jsonload.writing.table.plan.TableSettings;
import org.jspecify.annotations.Nullable;

/** One pass over an input, with a sink for its table or for each table that its rows name. */
public final class TablePass<S extends PlannedSink> implements AutoCloseable {
    public interface Opener<S> {
        S open(TableName table) throws SQLException;
    }

    private record Opened<S>(String table, S sink, PlanFeed feed) {}

    /** A row as a plan sees it that has only some of the pass's ^ paths. The array has the index in the pass of each of those. */
    private record PlansRow(CurrentRow row, int[] paths) implements CurrentRow {
        @Override
        public RowText keep() {
            return row.keep();
        }

        @Override
        public RowParser open() {
            return row.open();
        }

        @Override
        public SourceRow source() {
            return row.source();
        }

        @Override
        public @Nullable Object envelopeMember(int path) {
            return row.envelopeMember(paths[path]);
        }
    }

    public final Pass rows;
    private final List<Opened<S>> opened = new ArrayList<>(1);
    private final boolean hasOneTable;

    public TablePass(TableSettings settings, TableName table, Input text, RowAccounting accounting, Opener<S> opener)
            throws SQLException {
        TableChooser chooser = settings.chooser;
        this.hasOneTable = chooser == null;
        if (chooser == null) {
            S sink = opener.open(table);
            this.rows = Pass.of(sink.firstPlan(), text, accounting, sink);
            opened.add(new Opened<>(table.name(), sink, (PlanFeed) rows.feed()));
            return;
        }
        RowScanner scanner = text.scanObjects(
                chooser.envelopePaths, chooser.plan.projection().positions());
        this.rows = new Pass(text, scanner, accounting, new RowsByTable(chooser, text, scanner, name -> {
            try {
                S sink = opener.open(new TableName(table.schema(), name));
                int[] paths = sink.firstPlan().envelopePaths().stream()
                        .mapToInt(chooser.envelopePaths::indexOf)
                        .toArray();
                opened.add(new Opened<>(
                        name, sink, new PlanFeed(sink.firstPlan(), text, new PlansRow(scanner, paths), sink)));
                return opened.getLast().feed;
            } catch (SQLException e) {
                throw new UncheckedSqlException(e);
            }
        }));
    }

    /** In the order of their first rows. */
    public List<S> sinks() {
        List<S> sinks = new ArrayList<>(opened.size());
        opened.forEach(each -> sinks.add(each.sink));
        return sinks;
    }

    /** Among several tables, a field is unmatched when the rows of none have had it, and an ignored key is told after its table. */
    public Mismatches mismatches() {
        return gapsOfColumns().with(rows.input().suggestedFormat());
    }

    private Mismatches gapsOfColumns() {
        if (hasOneTable) {
            return opened.getFirst().sink.toReport(opened.getFirst().feed.mismatches());
        }
        List<String> unmatched = null;
        List<String> ignored = new ArrayList<>();
        for (Opened<S> each : opened) {
            Mismatches mismatches = each.sink.toReport(each.feed.mismatches());
            unmatched = unmatched == null
                    ? mismatches.unmatched()
                    : unmatched.stream()
                            .filter(mismatches.unmatched()::contains)
                            .toList();
            mismatches.ignoredKeys().forEach(key -> ignored.add(each.table + "." + key));
        }
        return new Mismatches(
                Objects.requireNonNullElse(unmatched, List.of()),
                ignored.subList(0, Math.min(ignored.size(), Mismatches.MAX_IGNORED_KEYS)));
    }

    @Override
    public void close() {
        opened.forEach(each -> each.sink.close());
    }
}
