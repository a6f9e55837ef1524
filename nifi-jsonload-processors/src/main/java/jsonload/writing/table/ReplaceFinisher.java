package jsonload.writing.table;

import java.sql.SQLException;
import java.util.List;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.table.plan.TableDependencies;

/** Ends an input that replaces tables: it checks that the input may do so, and deletes the stored rows that the input lacks. */
final class ReplaceFinisher {
    /** When each row takes over a unique value that another gives up, every round of retries may let in only one row. */
    private static final int MAX_ROUNDS = 20;

    private ReplaceFinisher() {}

    /** Called after the last row, with the tables that the input replaces. */
    static void finish(InputRows rows, List<TableWriter> tables, long minRows) throws SQLException {
        rows.writeLastRows();
        if (rows.counts().isTruncated()) {
            throw new LoadFailure("The input is truncated, so it cannot replace a table");
        } else if (tables.isEmpty()) {
            requireMinRows("any table", 0, minRows);
        }
        // A row that stays may have to get its new parent before the old one can go.
        rows.retryWaitingRows(1);
        for (TableWriter table : tables) {
            requireMinRows(table.plan.table.name(), table.good() + rows.countWaiting(table), minRows);
        }
        for (TableWriter table : TableDependencies.childrenFirst(tables, each -> each.plan.dependencies)) {
            if (table.replacement != null) {
                table.replacement.removeOthers();
            }
        }
        rows.retryWaitingRows(MAX_ROUNDS);
        rows.rejectWaitingRows();
        for (TableWriter table : tables) {
            requireMinRows(table.plan.table.name(), table.good(), minRows);
            if (table.replacement != null) {
                table.replacement.requireRows(table.loaded());
            }
        }
    }

    static void requireMinRows(Object table, long good, long minRows) {
        if (good < minRows) {
            throw new LoadFailure("The input has %s good rows for %s, fewer than Min Rows (%s), so nothing is replaced"
                    .formatted(good, table, minRows));
        }
    }
}
