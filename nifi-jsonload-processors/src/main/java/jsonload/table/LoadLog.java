package jsonload.table;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import jsonload.database.Database;
import jsonload.database.NewColumn;
import jsonload.database.Table;
import jsonload.database.TableName;
import jsonload.input.Bytes;
import jsonload.load.Reject;
import jsonload.load.RowCounts;
import jsonload.rows.RowText;
import jsonload.type.ColumnType;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The two tables in which a labelled load records itself and its rejects, in its own transaction. Users keep these tables,
 * so their columns change only with a migration.
 */
final class LoadLog implements AutoCloseable {
    static final String LOADS = "jsonload_loads";
    static final String REJECTS = "jsonload_rejects";
    private static final List<String> KEY = List.of("table_name", "label");
    private static final List<NewColumn> LOAD_COLUMNS =
            columns("filename checksum", "rows_total rows_loaded rows_rejected rows_filtered", "");
    private static final List<NewColumn> REJECT_COLUMNS =
            columns("", "row_no line_no byte_offset", "kind column_name reason raw raw_base64 replay");

    /** What an earlier load with the same label recorded. */
    record Earlier(String checksum, long loaded, long rejected, long filtered) {}

    private final Database database;
    private final TableName table;
    private final Label label;
    private final Statements statements;
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);

    LoadLog(Database database, TableName table, Label label) {
        this.database = database;
        this.table = table;
        this.label = label;
        this.statements = new Statements(database.sql().connection());
    }

    private static List<NewColumn> columns(String texts, String numbers, String laterTexts) {
        List<NewColumn> columns = new ArrayList<>(List.of(
                new NewColumn("table_name", new ColumnType.Text(255), false),
                new NewColumn("label", new ColumnType.Text(Label.MAX_LENGTH), false),
                new NewColumn("loaded_at", ColumnType.TIMESTAMP, false)));
        Stream.of(StringUtils.split(texts)).forEach(name -> columns.add(new NewColumn(name, ColumnType.TEXT, true)));
        Stream.of(StringUtils.split(numbers)).forEach(name -> columns.add(new NewColumn(name, ColumnType.LONG, true)));
        Stream.of(StringUtils.split(laterTexts))
                .forEach(name -> columns.add(new NewColumn(name, ColumnType.TEXT, true)));
        return List.copyOf(columns);
    }

    /** The statements that would make those of the tables that are missing. */
    static List<String> missingTables(Database database, TableName table) throws SQLException {
        List<String> statements = new ArrayList<>();
        // The other table comes last, since a load takes it for the sign that both exist.
        if (database.catalog().find(table.schema(), REJECTS) == null) {
            statements.addAll(
                    database.dialect().change(Table.absent(table.sibling(REJECTS)), REJECT_COLUMNS, List.of()));
        }
        if (database.catalog().find(table.schema(), LOADS) == null) {
            statements.addAll(database.dialect().change(Table.absent(table.sibling(LOADS)), LOAD_COLUMNS, KEY));
        }
        return statements;
    }

    /** Takes the label. This waits for another load that holds it, and fails if that one commits. */
    void claim() throws SQLException {
        insert(LOADS, LOAD_COLUMNS, withoutNul(label.filename()), null, null, null, null, null)
                .executeUpdate();
    }

    @Nullable
    Earlier earlier() throws SQLException {
        return database
                .sql()
                .query(
                        "SELECT checksum, rows_loaded, rows_rejected, rows_filtered FROM "
                                + database.dialect().quote(table.sibling(LOADS)) + whereLabel(),
                        row -> new Earlier(row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                        table.name(),
                        label.text())
                .stream()
                .findFirst()
                .orElse(null);
    }

    void add(Reject reject, RowText row) {
        byte[] raw = row.raw();
        String text = textOf(raw);
        byte[] replay = row.replayed();
        try {
            boolean fits = database.dialect().tooLong(raw, 0, raw.length) == null;
            insert(
                            REJECTS,
                            REJECT_COLUMNS,
                            reject.row(),
                            reject.line(),
                            reject.offset(),
                            reject.fault().kind().label(),
                            withoutNul(reject.fault().column()),
                            withoutNul(reject.reasonInPlace()),
                            fits ? text : null,
                            fits && text == null ? Base64.getEncoder().encodeToString(raw) : null,
                            replay == null
                                            || database.dialect()
                                                            .tooLong(
                                                                    ArrayUtils.addAll(raw, replay),
                                                                    0,
                                                                    raw.length + replay.length)
                                                    != null
                                    ? null
                                    : textOf(replay))
                    .executeUpdate();
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    /** Null for bytes that a text column cannot hold. */
    private static @Nullable String textOf(byte[] bytes) {
        return Bytes.indexOf(bytes, 0, bytes.length, (byte) 0) < bytes.length
                ? null
                : Bytes.utf8(bytes, 0, bytes.length);
    }

    private static @Nullable String withoutNul(@Nullable String text) {
        return text == null ? null : text.replace('\0', '\uFFFD');
    }

    void finish(String checksum, RowCounts counts) throws SQLException {
        database.sql()
                .texts(
                        "UPDATE " + database.dialect().quote(table.sibling(LOADS))
                                + " SET checksum = ?, rows_total = ?, rows_loaded = ?, rows_rejected = ?, rows_filtered = ?"
                                + whereLabel(),
                        checksum,
                        counts.total(),
                        counts.loaded(),
                        counts.rejected(),
                        counts.filtered(),
                        table.name(),
                        label.text());
    }

    private String whereLabel() throws SQLException {
        return " WHERE " + database.dialect().each(KEY, "%s = ?", " AND ");
    }

    /** The values are those after the three that both tables begin with. */
    private PreparedStatement insert(String name, List<NewColumn> columns, @Nullable Object... values)
            throws SQLException {
        PreparedStatement statement = statements.get(database.dialect()
                        .insert(
                                Table.absent(table.sibling(name)),
                                columns.stream().map(NewColumn::name).toList())
                + "VALUES (" + "?, ".repeat(columns.size() - 1) + "?)");
        Object time = database.dialect().hasInstants() ? now : LocalDateTime.ofInstant(now, ZoneOffset.UTC);
        @Nullable Object[] all = ArrayUtils.addAll(new Object[] {table.name(), label.text(), time}, values);
        for (int i = 0; i < all.length; i++) {
            database.binder().bind(statement, i + 1, all[i]);
        }
        return statement;
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
