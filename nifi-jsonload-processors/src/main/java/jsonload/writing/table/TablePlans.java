package jsonload.writing.table;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.TableName;

/** The plans that one attempt uses. It looks at each table once, however many inputs name it. */
final class TablePlans {
    private record Key(TableSettings settings, TableName table) {}

    private final Database database;
    private final Map<Key, TablePlan> plans = new HashMap<>();
    private final Map<Key, LoadFailure> failures = new HashMap<>();

    TablePlans(Database database) {
        this.database = database;
    }

    TablePlan of(TableSettings settings, TableName table) throws SQLException {
        Key key = new Key(settings, table);
        TablePlan plan = plans.get(key);
        if (plan != null) {
            return plan;
        } else if (failures.containsKey(key)) {
            throw failures.get(key);
        }
        try {
            plan = settings.planOf(database, table);
        } catch (LoadFailure e) {
            failures.put(key, e);
            throw e;
        }
        plans.put(key, plan);
        return plan;
    }

    /** Forgets each plan whose table has other types by now, and tells whether there was one. This ends the transaction. */
    boolean forgetOutdated() {
        boolean any = false;
        try {
            database.transaction().reset();
            for (Map.Entry<Key, TablePlan> each : plans.entrySet()) {
                for (TableState state : each.getValue().state.withDescendants().toList()) {
                    if (!TableState.read(database, state.table().name()).hasTypesOf(state)) {
                        each.getKey().settings.forget(each.getKey().table);
                        any = true;
                    }
                }
            }
            return any;
        } catch (SQLException | DatabaseFailure lost) {
            return false;
        }
    }
}
