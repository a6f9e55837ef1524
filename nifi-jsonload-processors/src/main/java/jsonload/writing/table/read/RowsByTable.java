package jsonload.writing.table.read;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.name.SqlNames;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.planning.load.Input;
import jsonload.planning.load.RowAccounting;
import jsonload.planning.load.RowFeed;
import jsonload.planning.plan.RowDecoder;
import jsonload.planning.plan.SinkRoutes;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.CurrentRow;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.table.plan.NoSuchTable;
import jsonload.writing.table.plan.TableChooser;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives each row of a pass to the feed of the table that it names. */
final class RowsByTable implements RowFeed {
    /** Each costs a look at the catalog, and keeps its locks until the commit. */
    private static final int MAX_TABLES = 100;

    private static final int MAX_RESULTS_KEPT = 1024;
    private static final Target NO_NAME =
            new Target(null, new Fault(Fault.Kind.TABLE, "Table From Row gives no name for the row"));

    /** Either the feed of a table, or the fault of a row that cannot have one. */
    private record Target(@Nullable RowFeed feed, @Nullable Fault fault) {}

    private final TableChooser chooser;
    private final CurrentRow row;
    private final RowDecoder names;
    private final Function<String, RowFeed> feeds;
    private final Map<String, Target> byResult = new HashMap<>();
    private final Map<String, Target> byTable = new HashMap<>();

    /** Null for a row that has no table, and that Where drops. */
    private @Nullable RowFeed current;

    private boolean anyGoodRow;

    /** The function opens the feed for a table, or throws NoSuchTable. */
    RowsByTable(TableChooser chooser, Input input, CurrentRow row, Function<String, RowFeed> feeds) {
        this.chooser = chooser;
        this.row = row;
        this.feeds = feeds;
        this.names = input.decoderFor(
                chooser.plan, row, new DecodeContext(true, RawValues.NONE, row.source()), SinkRoutes.NONE);
    }

    @Override
    public @Nullable Fault read(RowParser parser) {
        Fault fault = names.read(parser);
        if (fault != null || names.isFiltered()) {
            current = null;
            return fault;
        }
        Target target;
        try {
            target = targetOf(chooser.resultOf(names));
        } catch (LoadFailure e) {
            // A table that cannot be loaded is no fault where none of its rows is wanted.
            if (e instanceof DatabaseFailure || !chooser.isDropped(names)) {
                throw e;
            }
            target = NO_NAME;
        }
        current = target.feed;
        return current != null ? current.read(row.open()) : chooser.isDropped(names) ? null : target.fault;
    }

    private Target targetOf(@Nullable String result) {
        Target target = result == null || result.isBlank() ? NO_NAME : byResult.get(result);
        if (target == null) {
            String table = TableChooser.tableFor(requireNonNull(result));
            String refusal = chooser.whyNotAllowed(table);
            target = refusal != null
                    ? new Target(null, new Fault(Fault.Kind.TABLE, refusal))
                    : byTable.computeIfAbsent(table, this::open);
            if (byResult.size() < MAX_RESULTS_KEPT && result.length() <= SqlNames.MAX_LENGTH) {
                byResult.put(result, target);
            }
        }
        return target;
    }

    private Target open(String table) {
        if (byTable.size() == MAX_TABLES) {
            throw new LoadFailure("The rows name more than " + MAX_TABLES
                    + " tables. Check Table From Row, or narrow Allowed Tables");
        }
        try {
            return new Target(feeds.apply(table), null);
        } catch (NoSuchTable e) {
            return new Target(null, new Fault(Fault.Kind.TABLE, StringUtils.uncapitalize(e.getMessage())));
        }
    }

    @Override
    public boolean deliver(RowAccounting accounting) {
        RowFeed feed = current;
        if (feed == null) {
            accounting.counts().countFiltered();
        }
        boolean isTaken = feed != null && feed.deliver(accounting);
        anyGoodRow |= feed == null || feed.anyGoodRow();
        return isTaken;
    }

    @Override
    public boolean anyGoodRow() {
        return anyGoodRow;
    }
}
