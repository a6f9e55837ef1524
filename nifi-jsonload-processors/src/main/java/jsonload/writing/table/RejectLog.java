package jsonload.writing.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.charset.CharsetEncoder;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import jsonload.planning.load.Reject;
import jsonload.reading.input.Bytes;
import jsonload.reading.rows.RowText;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Statements;
import jsonload.writing.database.UncheckedSqlException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rejects of labelled loads to their table, in one transaction. Users keep that table, so its columns change only with a migration.
 */
final class RejectLog implements AutoCloseable {
    /** It has the time, so that a label can be used again once its row in the table of loads is deleted. */
    static final List<String> KEY = List.of("table_name", "label", "loaded_at", "row_no");

    static final List<NewColumn> COLUMNS = LoadLog.columns(
            LoadLog.number("row_no"),
            LoadLog.number("line_no"),
            LoadLog.number("byte_offset"),
            LoadLog.text("kind"),
            LoadLog.text("column_name"),
            LoadLog.text("reason"),
            LoadLog.text("raw"),
            LoadLog.text("raw_base64"),
            LoadLog.text("replay"));

    private final Database database;
    private final Statements statements;
    private final Object now;
    private @Nullable CharsetEncoder characters;

    /** {@code now} is the time of the load, as the database takes it. */
    RejectLog(Database database, Object now) {
        this.database = database;
        this.statements = new Statements(database.sql());
        this.now = now;
    }

    void add(LoadLog.Key key, Reject reject, RowText row) {
        try {
            byte[] raw = row.raw();
            String text = textOf(raw);
            byte[] sent = text == null ? Base64.getEncoder().encode(raw) : raw;
            byte[] replay = row.replayed();
            boolean fits = fits(sent);
            database.insert(
                    statements,
                    OwnTable.REJECTS.beside(key.table()),
                    COLUMNS,
                    key.table().name(),
                    key.label(),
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
    @Nullable
    String readable(@Nullable String text) throws SQLException {
        if (text == null || canHold(text)) {
            return text;
        }
        StringBuilder readable = new StringBuilder();
        for (int c : text.codePoints().toArray()) {
            readable.appendCodePoint(canHold(Character.toString(c)) ? c : '?');
        }
        return readable.toString();
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
