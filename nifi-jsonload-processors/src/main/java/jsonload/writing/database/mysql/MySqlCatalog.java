package jsonload.writing.database.mysql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Constraints;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Sql;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableCatalog;
import jsonload.writing.database.TableColumn;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/** Finds and describes the tables of MariaDB and MySQL from the information schema. */
final class MySqlCatalog extends TableCatalog {
    /** No such database, no such table, and no right to see the whole of it. */
    private static final Set<Integer> NOT_SHOWN = Set.of(1044, 1046, 1049, 1142, 1146);

    /** The warning that the information schema has left out a table, because that table is being altered. */
    private static final int TABLE_SKIPPED = 1684;

    private static final int MAX_READS = 100;

    private record Facts(
            String name,
            boolean nullable,
            @Nullable String defaultText,
            String extra,
            String comment,
            @Nullable String collation,
            boolean insertable,
            MySqlTypes.Facts type) {}

    private final Sql sql;
    private final Dialect dialect;
    private final MySqlSession session;

    MySqlCatalog(Sql sql, Dialect dialect, MySqlSession session) {
        this.sql = sql;
        this.dialect = dialect;
        this.session = session;
    }

    @Override
    protected List<TableName> tablesNamed(@Nullable String schema, String name) throws SQLException {
        return sql.query(
                "SELECT table_schema, table_name FROM information_schema.tables WHERE lower(table_schema) = lower(coalesce(?, database()))",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema);
    }

    @Override
    public TableName newName(@Nullable String schema, String name) {
        return new TableName(
                schema == null ? session.schema() : schema, session.lowersTableNames() ? Spelling.fold(name) : name);
    }

    @Override
    public @Nullable String version(TableName name) throws SQLException {
        TableName table = newName(name.schema(), name.name());
        try {
            String definition = sql.query("SHOW CREATE TABLE " + dialect.quote(table), row -> row.getString(2))
                    .getFirst();
            return table + definition.replaceFirst(" AUTO_INCREMENT=\\d+", "") + namesWithOwnPrefix(table.schema());
        } catch (SQLException e) {
            if (NOT_SHOWN.contains(e.getErrorCode())) {
                return null;
            }
            throw e;
        }
    }

    @Override
    protected List<String> namesWithOwnPrefix(@Nullable String schema) throws SQLException {
        return schema == null
                ? List.of()
                : sql.texts("SHOW TABLES FROM " + dialect.quote(schema) + " LIKE '" + OwnTable.PREFIX + "%'");
    }

    @Override
    public Table absent(TableName table) throws SQLException {
        Map<String, List<String>> demands = sql.groups(
                "SHOW VARIABLES WHERE variable_name IN ('sql_require_primary_key', 'innodb_force_primary_key')");
        return demands.containsValue(List.of("ON"))
                ? new Table(
                        table,
                        List.of(),
                        List.of(),
                        Constraints.NONE,
                        Set.of(Table.Trait.ABSENT, Table.Trait.NEEDS_KEY))
                : Table.absent(table);
    }

    @Override
    public Table describe(TableName table) throws SQLException {
        Object[] name = {table.schema(), table.name()};
        List<Facts> all = complete(
                table,
                () -> sql.query(
                        """
                SELECT column_name, is_nullable, column_default, lower(extra), column_comment, lower(data_type), column_type, character_maximum_length,
                  character_octet_length, numeric_precision, numeric_scale, datetime_precision, coalesce(character_set_name, ''), collation_name, privileges LIKE '%insert%'
                FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position""",
                        row -> new Facts(
                                row.getString(1),
                                row.getString(2).equals("YES"),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getString(14),
                                row.getBoolean(15),
                                new MySqlTypes.Facts(
                                        row.getString(6),
                                        row.getString(7),
                                        row.getLong(8),
                                        row.getLong(9),
                                        row.getInt(10),
                                        row.getInt(11),
                                        row.getInt(12),
                                        row.getString(13))),
                        name));
        // MariaDB's JSON is text with this check.
        List<String> checks = session.isMariaDb()
                ? complete(
                        table,
                        () -> sql.texts(
                                "SELECT check_clause FROM information_schema.check_constraints WHERE constraint_schema = ? AND table_name = ?",
                                name))
                : List.of();
        List<TableColumn> columns = new ArrayList<>();
        List<String> computed = new ArrayList<>();
        boolean inserts = all.stream().anyMatch(Facts::insertable);
        for (Facts facts : all) {
            if (facts.extra.contains("virtual generated") || facts.extra.contains("stored generated")) {
                computed.add(facts.name);
            } else {
                columns.add(column(
                        facts,
                        checks.contains("json_valid(" + dialect.quote(facts.name) + ")"),
                        inserts && !facts.insertable));
            }
        }
        Constraints constraints = constraints(table, columns);
        return new Table(
                table,
                columns,
                computed,
                constraints,
                traits(table, constraints.uniqueKeys().size()));
    }

    /** Repeats a query of the information schema until its answer includes the table. */
    private <T> T complete(TableName table, Sql.Call<T> query) throws SQLException {
        for (int read = 0; read < MAX_READS; read++) {
            T answer = query.run();
            if (!sql.query("SHOW WARNINGS", row -> row.getInt("Code")).contains(TABLE_SKIPPED)) {
                return answer;
            }
            // Unlike the information schema, this waits until the change has been made.
            version(table);
        }
        throw new DatabaseFailure("The table " + table + " keeps being changed by others", true);
    }

    /** The default of a column that a grant leaves out must come from the database. */
    private TableColumn column(Facts facts, boolean isCheckedJson, boolean isLeftOut) {
        String defaultSql = defaultOf(facts);
        boolean json = isCheckedJson
                || (facts.type.type().equals("longtext") && facts.comment.equals(MySqlDialect.JSON_COMMENT));
        Set<TableColumn.Trait> traits = EnumSet.noneOf(TableColumn.Trait.class);
        if (facts.extra.contains("auto_increment")) {
            traits.add(TableColumn.Trait.GENERATED);
        }
        if (facts.extra.contains("invisible")) {
            traits.add(TableColumn.Trait.INVISIBLE);
        }
        if (facts.collation == null || facts.collation.matches(".*_(nopad|0900)_bin")) {
            traits.add(TableColumn.Trait.COMPARES_EXACTLY);
        } else if (facts.collation.endsWith("_ci")) {
            traits.add(TableColumn.Trait.IGNORES_CASE);
        }
        StoredType stored = json ? new StoredType(ColumnType.JSON, "json") : MySqlTypes.of(facts.type);
        return new TableColumn(
                facts.name,
                session.sendsTextAsBytes() ? stored.withPlaceholder(readingBytesAsText(facts)) : stored,
                json ? "json" : facts.type.sqlType(),
                facts.nullable && !traits.contains(TableColumn.Trait.GENERATED),
                defaultSql != null && isLeftOut ? TableColumn.UNKNOWN_DEFAULT : defaultSql,
                traits);
    }

    /** Otherwise the server would take the bytes for the column's own character set, and compare them without its collation. */
    private String readingBytesAsText(Facts facts) {
        if (facts.collation == null) {
            return facts.type.type().equals("json") ? "cast(? AS char)" : "?";
        }
        return "convert(cast(? AS char) USING " + facts.type.characterSet() + ") COLLATE "
                + dialect.quote(facts.collation);
    }

    private Constraints constraints(TableName table, List<TableColumn> columns) throws SQLException {
        Object[] name = {table.schema(), table.name()};
        // An index on a prefix of a column treats different values as equal, so that column gets an empty name here,
        // which matches no key.
        Map<String, List<String>> keys = complete(table, () -> sql.groups("""
                SELECT index_name, CASE WHEN sub_part IS NULL THEN column_name END FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND non_unique = 0 ORDER BY seq_in_index""", name));
        // An invisible counter is there for the server's sake, and identifies no row of the input.
        columns.stream()
                .filter(column -> column.has(TableColumn.Trait.INVISIBLE) && column.has(TableColumn.Trait.GENERATED))
                .forEach(column -> keys.values().remove(List.of(column.name())));
        return new Constraints(
                keys.getOrDefault("PRIMARY", List.of()),
                keys.values().stream()
                        .map(key -> new Constraints.UniqueKey(Set.copyOf(key), false))
                        .toList(),
                foreignKeys(table, table),
                List.of(),
                Set.copyOf(complete(
                        table,
                        () -> sql.texts(
                                "SELECT referenced_table_name FROM information_schema.key_column_usage WHERE table_schema = ? AND table_name = ?",
                                name))));
    }

    @Override
    public List<Constraints.Reference> foreignKeys(TableName table, TableName parent) throws SQLException {
        return Constraints.Reference.of(
                complete(table, () -> sql.groups("""
                SELECT constraint_name, column_name, referenced_column_name FROM information_schema.key_column_usage
                WHERE table_schema = ? AND table_name = ? AND referenced_table_schema = ? AND referenced_table_name = ?""", table.schema(), table.name(), parent.schema(), parent.name())));
    }

    private Set<Table.Trait> traits(TableName table, int uniqueKeys) throws SQLException {
        Object[] name = {table.schema(), table.name()};
        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
        if (uniqueKeys > 1) {
            traits.add(Table.Trait.NO_UPSERT);
        }
        String triggers =
                "SELECT 1 FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?";
        if (!complete(table, () -> sql.texts(triggers, name)).isEmpty()) {
            traits.add(Table.Trait.TRIGGERS);
        }
        String referring =
                "SELECT 1 FROM information_schema.referential_constraints WHERE constraint_schema = ? AND referenced_table_name = ?";
        if (!sql.texts(referring, name).isEmpty()) {
            traits.add(Table.Trait.REFERRED_TO);
        }
        String rollsBack =
                "SELECT transactions FROM information_schema.tables JOIN information_schema.engines USING (engine) WHERE table_schema = ? AND table_name = ?";
        if (!complete(table, () -> sql.texts(rollsBack, name)).contains("YES")) {
            traits.add(Table.Trait.NO_ROLLBACK);
        }
        return traits;
    }

    /** MariaDB shows a default as SQL, and MySQL a literal as its bare value. */
    private @Nullable String defaultOf(Facts facts) {
        String text = facts.defaultText;
        if (facts.extra.contains("auto_increment")) {
            return TableColumn.UNKNOWN_DEFAULT;
        } else if (text == null || (session.isMariaDb() && text.equals("NULL"))) {
            return null;
        } else if (text.contains("?")
                || List.of("timestamp", "float").contains(facts.type.type())
                || facts.extra.contains("default_generated")) {
            // The information schema does not show these faithfully, or not as constants.
            return TableColumn.UNKNOWN_DEFAULT;
        }
        return session.isMariaDb() ? text : "'" + text.replace("'", "''") + "'";
    }

    /** MySQL gives its last number again, which is then a duplicate. */
    @Override
    public boolean isCounterExhausted(Table table, TableColumn column, SQLException error) throws SQLException {
        return error.getErrorCode() == MySqlErrors.DUPLICATE_ENTRY
                && column.type() instanceof ColumnType.Whole whole
                && String.valueOf(error.getMessage()).contains("'" + whole.max() + "'")
                && sql.number("SELECT max(" + dialect.quote(column.name()) + ") FROM " + dialect.quote(table.name()))
                        == whole.max();
    }
}
