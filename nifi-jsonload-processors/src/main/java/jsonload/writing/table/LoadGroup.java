package jsonload.writing.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.table.plan.TablePlans;
import org.jspecify.annotations.Nullable;

/** One attempt to write several inputs in the transaction that is open, with the result of loading them one by one. */
final class LoadGroup implements AutoCloseable {
    /** Gives an input's outcome once all the rows are written. It is null when that needs another attempt. */
    private interface Ending {
        @Nullable
        Outcome outcome() throws IOException;
    }

    private final Database database;
    private final TablePlans plans;
    private final List<TableLoad> loads;
    private final LoadLog log;
    private final PendingWrites writes;

    /** The last input that has been started under each label. */
    private final Map<LoadLog.Key, LoadLog.Entry> holders = new HashMap<>();

    /** Null unless the labels have been looked up. */
    private @Nullable Map<LoadLog.Key, LoadLog.Earlier> used;

    LoadGroup(Database database, TablePlans plans, List<TableLoad> loads) {
        this.database = database;
        this.plans = plans;
        this.loads = loads;
        this.log = new LoadLog(database);
        TableInput first = loads.getFirst().input;
        this.writes = new PendingWrites(
                database,
                log::claim,
                first.settings().chooser == null
                        && (loads.size() == 1
                                || loads.stream()
                                        .map(load -> load.input)
                                        .allMatch(input -> input.label() == null
                                                && input.settings() == first.settings()
                                                && input.table().equals(first.table()))));
    }

    /** Most labels are new, and claiming them shows that. So they are looked up first only when one is known to be used. */
    Attempt write(boolean looksUpLabels) throws SQLException, IOException {
        used = looksUpLabels ? findUsedLabels() : null;
        List<Ending> endings = new ArrayList<>();
        try {
            for (TableLoad load : loads) {
                try {
                    endings.add(start(load));
                } catch (Interruption e) {
                    if (endings.isEmpty()) {
                        return e.need;
                    }
                    break;
                }
            }
            writes.write();
        } catch (LoadLog.Refused e) {
            return new Attempt.LabelRefused(e.error);
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (Ending ending : endings) {
            Outcome outcome = ending.outcome();
            if (outcome == null) {
                return new Attempt.NeedsFewer(outcomes.size());
            }
            outcomes.add(outcome);
        }
        log.finish();
        return new Attempt.Written(outcomes);
    }

    private Map<LoadLog.Key, LoadLog.Earlier> findUsedLabels() throws SQLException {
        Set<LoadLog.Key> keys = new HashSet<>();
        for (TableLoad load : loads) {
            try {
                Optional.ofNullable(labelOf(load)).ifPresent(keys::add);
            } catch (Interruption e) {
                break;
            } catch (LoadFailure e) {
                // The input fails in the same way when its turn comes.
                requireOwnFault(e);
            }
        }
        return log.find(keys);
    }

    private LoadLog.@Nullable Key labelOf(TableLoad load) throws SQLException {
        Label label = load.input.label();
        return label == null ? null : new LoadLog.Key(load.labelledTable(plans), label.text());
    }

    /** Throws a failure that leaves the transaction of no use to the other inputs. */
    private void requireOwnFault(LoadFailure failure) {
        if (failure instanceof DatabaseFailure || writes.isWriting()) {
            throw failure;
        }
    }

    private Ending start(TableLoad load) throws SQLException, IOException {
        InputRows rows = new InputRows(database, writes, load.input, loads.size() == 1);
        LoadLog.Entry entry = null;
        try {
            LoadLog.Key label = labelOf(load);
            Ending repeated = label == null ? null : repeat(load, label);
            if (repeated != null) {
                return repeated;
            } else if (label != null) {
                entry = log.start(label, rows);
                holders.put(label, entry);
            }
            return read(load, rows, entry);
        } catch (Interruption | LoadFailure e) {
            if (e instanceof LoadFailure failure) {
                requireOwnFault(failure);
            }
            writes.discard(rows);
            log.discard(rows);
            // A second delivery is a duplicate, even if it could not be loaded now.
            LoadLog.Key unclaimed = entry == null || entry.isClaimed() || used != null ? null : entry.key;
            LoadLog.Earlier earlier =
                    unclaimed == null ? null : log.find(List.of(unclaimed)).get(unclaimed);
            if (unclaimed != null && earlier != null) {
                holders.remove(unclaimed);
                return () -> load.repeat(earlier, unclaimed.table());
            } else if (e instanceof LoadFailure failure) {
                rows.fail(failure);
                return () -> failureOf(rows);
            }
            throw e;
        }
    }

    /** Null unless an earlier load or an earlier input of the group has the label. */
    private @Nullable Ending repeat(TableLoad load, LoadLog.Key label) {
        LoadLog.Earlier earlier = used == null ? null : used.get(label);
        LoadLog.Entry holder = holders.get(label);
        if (earlier != null) {
            return () -> load.repeat(earlier, label.table());
        } else if (holder != null && holder.rows.failure() == null) {
            return () -> holder.rows.failure() != null ? null : load.repeat(holder.asEarlier(), label.table());
        } else if (holder != null && holder.isClaimed()) {
            throw new Interruption(Attempt.NeedsFewer.OWN_TRANSACTION);
        }
        return null;
    }

    private Ending read(TableLoad load, InputRows rows, LoadLog.@Nullable Entry entry)
            throws SQLException, IOException {
        TableLoad.Reading reading = load.read(plans, rows, entry);
        return () -> {
            try {
                rows.accounting.finish();
            } catch (LoadFailure e) {
                rows.fail(e);
            }
            if (rows.failure() != null) {
                return failureOf(rows);
            }
            rows.handOnBadRows();
            load.input.rejects().flush();
            return reading.outcome(rows.counts());
        };
    }

    /** Returns null, which asks for another attempt, if rows of the failed input have been written. They share batches with the rows of other inputs, and so cannot be rolled back alone. */
    private static @Nullable Outcome failureOf(InputRows rows) {
        return rows.hasWritten() ? null : new Outcome.Failed(requireNonNull(rows.failure()));
    }

    @Override
    public void close() throws SQLException {
        try (log) {
            writes.close();
        }
    }
}
