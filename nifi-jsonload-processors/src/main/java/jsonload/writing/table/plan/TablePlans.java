package jsonload.writing.table.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Content;
import jsonload.writing.database.Database;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;

/** The plans that one attempt uses. It looks at each table once, however many inputs name it. */
public final class TablePlans {
    private record Key(TableSettings settings, TableName table) {}

    /**
     * What an input's label is recorded under.
     *
     * @param ownTables those of the bundle's tables that exist in its schema
     */
    public record Scope(TableName table, Set<OwnTable> ownTables, boolean isAbsent) {}

    private final Database database;
    private final Map<Key, TablePlan> plans = new HashMap<>();
    private final Map<Key, LoadFailure> failures = new HashMap<>();
    private final Map<TableName, Scope> expressions = new HashMap<>();

    public TablePlans(Database database) {
        this.database = database;
    }

    public TablePlan of(TableSettings settings, TableName table) throws SQLException {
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

    /** Where rows name their tables, the name is the text of the expression. */
    public Scope scopeOf(TableSettings settings, TableName table) throws SQLException {
        if (settings.chooser == null) {
            TableState state = of(settings, table).state;
            return new Scope(state.table().name(), state.ownTables(), state.isAbsent());
        }
        Scope scope = expressions.get(table);
        if (scope == null) {
            String schema =
                    database.catalog().newName(table.schema(), OwnTable.PREFIX).schema();
            scope = new Scope(
                    new TableName(
                            schema, shortened(table.name(), database.dialect().longestOwnName())),
                    database.catalog().ownTables(schema),
                    false);
            expressions.put(table, scope);
        }
        return scope;
    }

    /** The table of loads holds the result, so no release may change it. */
    private static String shortened(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        String hash = " #" + HexFormat.of().formatHex(Content.newDigest().digest(text.getBytes(UTF_8)), 0, Long.BYTES);
        return text.substring(0, text.offsetByCodePoints(0, length - hash.length())) + hash;
    }

    /** For a caller that has changed these tables. */
    public void forget(Collection<TableName> changed) {
        plans.forEach((key, plan) -> {
            if (plan.state
                    .withDescendants()
                    .anyMatch(state -> changed.contains(state.table().name()))) {
                key.settings.forget(key.table);
            }
        });
    }

    /** Forgets each plan whose table has other types by now, and tells whether there was one. This ends the transaction. */
    public boolean forgetOutdated() {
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
