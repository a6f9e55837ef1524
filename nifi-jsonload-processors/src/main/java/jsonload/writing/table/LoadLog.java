package jsonload.writing.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.charset.CharsetEncoder;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import jsonload.model.type.ColumnType;
import jsonload.planning.load.Reject;
import jsonload.planning.load.RowCounts;
import jsonload.reading.input.Bytes;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Statements;
import jsonload.writing.database.TableName;
import jsonload.writing.database.UncheckedSqlException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The two tables in which a labelled load records itself and its rejects, in its own transaction. Users keep these tables,
 * so their columns change only with a migration.
 */
final class LoadLog implements AutoCloseable {
    static final List<OwnTable> TABLES = List.of(OwnTable.REJECTS, OwnTable.LOADS);
    static final List<String> LOAD_KEY = List.of("table_name", "label");

    /** It has the time, so that a label can be used again once its row in the other table is deleted. */
    static final List<String> REJECT_KEY = List.of("table_name", "label", "loaded_at", "row_no");

    /** The longest name of a table in MariaDB and MySQL, whose keys have no room for more. The other databases set no length. */
    private static final int TABLE_NAME_LENGTH = 64;

    static final List<NewColumn> LOAD_COLUMNS = columns(
            text("filename"),
            text("checksum"),
            number("rows_total"),
            number("rows_loaded"),
            number("rows_rejected"),
            number("rows_filtered"));
    static final List<NewColumn> REJECT_COLUMNS = columns(
            number("row_no"),
            number("line_no"),
            number("byte_offset"),
            text("kind"),
            text("column_name"),
            text("reason"),
            text("raw"),
            text("raw_base64"),
            text("replay"));

    /** What an earlier load with the same label recorded. */
    record Earlier(String checksum, long loaded, long rejected, long filtered) {}

    private final Database database;
    private final TableName table;
    private final Label label;
    private final Statements statements;
    private final Object now;
    private @Nullable CharsetEncoder characters;

    LoadLog(Database database, TableName table, Label label) {
        this.database = database;
        this.table = table;
        this.label = label;
        this.statements = new Statements(database.sql());
        this.now = database.timeOf(Instant.now());
    }

    private static NewColumn text(String name) {
        return new NewColumn(name, ColumnType.TEXT, true);
    }

    private static NewColumn number(String name) {
        return new NewColumn(name, ColumnType.LONG, true);
    }

    /** Those that both tables begin with, and then these. */
    private static List<NewColumn> columns(NewColumn... own) {
        List<NewColumn> columns = new ArrayList<>(List.of(
                new NewColumn("table_name", new ColumnType.Text(TABLE_NAME_LENGTH), false),
                new NewColumn("label", new ColumnType.Text(Label.MAX_LENGTH), false),
                new NewColumn("loaded_at", ColumnType.TIMESTAMP, false)));
        columns.addAll(List.of(own));
        return List.copyOf(columns);
    }

    /** Removes the labels and rejects of an earlier table of this name, from those of the two tables that exist. */
    static void forget(Database database, TableName table, Set<OwnTable> existing) throws SQLException {
        for (OwnTable own : TABLES) {
            if (existing.contains(own)) {
                database.sql()
                        .texts(
                                "DELETE FROM " + database.dialect().quote(own.beside(table)) + " WHERE table_name = ?",
                                table.name());
            }
        }
    }

    /** Takes the label. This waits for another load that holds it, and fails if that one commits. */
    void claim() throws SQLException {
        database.insert(
                statements,
                OwnTable.LOADS.beside(table),
                LOAD_COLUMNS,
                table.name(),
                label.text(),
                now,
                readable(label.filename()),
                null,
                null,
                null,
                null,
                null);
    }

    @Nullable
    Earlier earlier() throws SQLException {
        List<Earlier> loads = database.sql()
                .query(
                        "SELECT checksum, rows_loaded, rows_rejected, rows_filtered FROM " + loads() + whereLabel(),
                        row -> new Earlier(row.getString(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                        table.name(),
                        label.text());
        return loads.isEmpty() ? null : loads.getFirst();
    }

    void add(Reject reject, RowText row) {
        try {
            byte[] raw = row.raw();
            String text = textOf(raw);
            byte[] sent = text == null ? Base64.getEncoder().encode(raw) : raw;
            byte[] replay = row.replayed();
            boolean fits = fits(sent);
            database.insert(
                    statements,
                    OwnTable.REJECTS.beside(table),
                    REJECT_COLUMNS,
                    table.name(),
                    label.text(),
                    now,
                    reject.row(),
                    reject.line(),
                    reject.offset(),
                    reject.fault().kind().label(),
                    readable(reject.fault().column()),
                    readable(reject.reasonInPlace()),
                    fits ? text : null,
                    fits && text == null ? new String(sent, US_ASCII) : null,
                    replay != null && fits(ArrayUtils.addAll(sent, replay)) ? textOf(replay) : null);
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private boolean fits(byte[] text) {
        return database.dialect().tooLong(text, 0, text.length) == null;
    }

    /** Null for bytes that a text column cannot hold. */
    private @Nullable String textOf(byte[] bytes) throws SQLException {
        String text = Bytes.utf8(bytes, 0, bytes.length);
        return text != null && canHold(text) ? text : null;
    }

    private boolean canHold(String text) throws SQLException {
        if (text.indexOf('\0') >= 0 || StringUtils.isAsciiPrintable(text)) {
            return text.indexOf('\0') < 0;
        } else if (characters == null) {
            characters = database.catalog().charset().newEncoder();
        }
        return characters.canEncode(text);
    }

    /** With a question mark for each character that a text column cannot hold. */
    private @Nullable String readable(@Nullable String text) throws SQLException {
        if (text == null || canHold(text)) {
            return text;
        }
        StringBuilder readable = new StringBuilder();
        for (int c : text.codePoints().toArray()) {
            readable.appendCodePoint(canHold(Character.toString(c)) ? c : '?');
        }
        return readable.toString();
    }

    void finish(String checksum, RowCounts counts) throws SQLException {
        database.sql()
                .texts(
                        "UPDATE " + loads()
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

    private String loads() {
        return database.dialect().quote(OwnTable.LOADS.beside(table));
    }

    private String whereLabel() {
        return " WHERE " + database.dialect().each(LOAD_KEY, "%s = ?", " AND ");
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
