package jsonload.writing.table;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowCounts;
import jsonload.planning.option.Options;
import jsonload.planning.plan.Mismatches;
import jsonload.reading.rows.Origin;
import jsonload.writing.database.Database;
import jsonload.writing.database.TableName;
import jsonload.writing.table.change.ChangeFinder;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TableOptions;
import jsonload.writing.table.plan.TablePlans;
import jsonload.writing.table.plan.TableState;
import jsonload.writing.table.read.SpellingSplits;
import jsonload.writing.table.read.TablePass;
import org.jspecify.annotations.Nullable;

/** One input, over all the attempts that it takes. Its passes work in the transaction that is open, and never end it. */
final class TableLoad {
    final TableInput input;
    private final Database database;
    private final Content content;

    private final SpellingSplits splits = new SpellingSplits();

    /** The tables as they were when the last look for changes found none. It is null if that look found some, and before the first. */
    private @Nullable List<TableState> withoutChanges;

    /**
     * What a pass has found beside the rows.
     *
     * @param envelopeHint see {@link Input#envelopeHint}
     */
    record Reading(Outcome.Loaded loaded, String envelopeHint) {
        /** For the final counts. */
        Outcome outcome(RowCounts counts) {
            return envelopeHint.isEmpty() || counts.loaded() != 1
                    ? loaded
                    : new Outcome.Loaded(
                            loaded.tables(),
                            loaded.mismatches(),
                            Stream.concat(
                                            loaded.warnings().stream(),
                                            Stream.of("The whole input has loaded as one row" + envelopeHint))
                                    .toList());
        }
    }

    TableLoad(Database database, TableInput input) {
        this.database = database;
        this.input = input;
        this.content = input.content();
    }

    /** The table under which the label is recorded. Where rows name their tables, that is the text of the expression. */
    TableName labelledTable(TablePlans plans) throws SQLException {
        database.dialect().requireFullSupport(Options.LABEL.name());
        TablePlans.Scope scope = plans.scopeOf(input.settings(), input.table());
        // A missing table is made before the label is tried, since its old labels do not count.
        if (scope.isAbsent() && withoutChanges == null) {
            throw new Interruption(new Attempt.NeedsChange(scope.table()));
        }
        Interruption.requireOwnTables(LoadLog.TABLES, scope.ownTables(), scope.table());
        return scope.table();
    }

    /** Reads all the rows. The entry, if there is one, gets the checksum before the last of them are written. */
    Reading read(TablePlans plans, InputRows rows, LoadLog.@Nullable Entry entry) throws SQLException, IOException {
        TableOptions options = input.settings().options;
        boolean replaces = options.write() == TableOptions.Write.REPLACE;
        if (replaces) {
            requireWholeInput();
            rows.requireOwnTransaction();
        }
        try (InputStream stream = entry == null ? content.streams().get() : content.openDigested();
                Input text = content.inputOf(stream);
                TablePass<TableSink> pass = startPass(text, plans, rows)) {
            pass.rows.run();
            if (entry != null) {
                entry.checksum = Content.checksum((DigestInputStream) stream);
            }
            boolean isOneRow = rows.counts().total() + rows.unsettled() == 1;
            List<TableSink> sinks = pass.sinks();
            if (replaces) {
                ReplaceFinisher.finish(
                        rows,
                        sinks.stream()
                                .filter(sink -> sink.hasRows() || options.fromRow() == null)
                                .map(sink -> sink.writer)
                                .toList(),
                        options.minRows());
            } else {
                rows.end();
            }
            if (rows.unsettled() == 0) {
                pass.rows.finish();
            }
            return new Reading(
                    loadedInto(sinks, pass.mismatches()),
                    isOneRow
                                    && !sinks.isEmpty()
                                    && !sinks.getFirst().plan.projection.options.namesSources()
                            ? text.envelopeHint()
                            : "");
        }
    }

    private TablePass<TableSink> startPass(Input text, TablePlans plans, InputRows rows) throws SQLException {
        text.retainBytes();
        return new TablePass<>(
                input.settings(),
                input.table(),
                text,
                rows.accounting,
                table -> new TableSink(database.dialect(), plans.of(input.settings(), table), splits, rows));
    }

    private static Outcome.Loaded loadedInto(List<TableSink> sinks, Mismatches mismatches) {
        List<TableName> tables = new ArrayList<>(sinks.size());
        List<String> warnings = new ArrayList<>(0);
        for (TableSink sink : sinks) {
            tables.add(sink.plan.table.name());
            warnings.addAll(sink.plan.warnings);
        }
        return new Outcome.Loaded(tables, mismatches, warnings);
    }

    private void requireWholeInput() {
        if (content.format().origin() != Origin.START) {
            throw new LoadFailure(
                    "A piece from SplitJsonRows cannot replace a table, since the rows of the other pieces would be deleted. Load the whole file");
        }
    }

    /** Takes the counts of the earlier load with this label, which must have had the same content. */
    Outcome repeat(LoadLog.Earlier earlier, TableName table) throws IOException {
        try (DigestInputStream stream = content.openDigested()) {
            if (!Content.checksum(stream).equals(earlier.checksum())) {
                return new Outcome.Failed(new LoadFailure("This Label has been used for other content in the table "
                        + table + ". Give each input a label of its own"));
            }
        }
        input.rejects().restart().restore(earlier.loaded(), earlier.rejected(), earlier.filtered());
        return new Outcome.Duplicate(table);
    }

    /** Reads the input for the tables, columns and bindings that it needs. This changes nothing. The table is one that has asked for them. */
    List<TableChange> findChanges(TablePlans plans, TableName table) throws IOException, SQLException {

        ChangeFinder.Found found = ChangeFinder.find(
                input.settings(),
                input.table(),
                plans,
                database,
                content,
                () -> new RowAccounting(input.rejects().restart(), input.limits(), null));
        List<TableState> states = found.changes().isEmpty()
                ? found.plans().stream()
                        .flatMap(plan -> plan.state.withDescendants())
                        .toList()
                : null;
        // Another task may have made the changes first, so the rows are at fault only if the tables have stayed as they
        // were.
        if (states != null && withoutChanges != null && TableState.areAlike(states, withoutChanges)) {
            throw ChangeFinder.withoutColumns(table);
        }
        withoutChanges = states;
        return found.changes();
    }

    /** Takes note of a change that has been made. */
    void follow(TableChange change) {
        splits.add(change);
    }
}
