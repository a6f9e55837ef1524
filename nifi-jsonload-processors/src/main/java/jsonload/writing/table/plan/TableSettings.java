package jsonload.writing.table.plan;

import java.sql.SQLException;
import jsonload.planning.option.ColumnOptions;
import jsonload.writing.database.Database;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** One component's settings, with the plans that they give for each table. Threads share it. */
public final class TableSettings {
    public final TableOptions options;
    public final TablePlanner planner;

    /** Null unless rows name their tables. */
    public final @Nullable TableChooser chooser;

    private final TableCache<TablePlanner.Compiled> plans;

    public TableSettings(ColumnOptions columns, TableOptions options) {
        this.options = options;
        this.planner = new TablePlanner(columns, options);
        this.chooser = options.fromRow() == null ? null : new TableChooser(columns, options, options.fromRow());
        this.plans = new TableCache<>(planner);
    }

    /** For the table as it is now. */
    TablePlan planOf(Database database, TableName table) throws SQLException {
        return plans.current(database, table).plan();
    }

    /** For a caller that knows of a change. */
    void forget(TableName table) {
        plans.forget(table);
    }
}
