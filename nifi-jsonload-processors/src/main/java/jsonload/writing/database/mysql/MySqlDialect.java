package jsonload.writing.database.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

final class MySqlDialect extends Dialect {
    private static final int MAX_PRECISION = 65;

    private static final int MAX_SCALE = 30;

    /** For the statement around a row's values. */
    private static final int PACKET_MARGIN = 64 * 1024;

    /** The most bytes in a key of an InnoDB index. A character takes up to four. */
    private static final int MAX_KEY_BYTES = 3072;

    /** How many characters or bytes a column of a key holds when nobody has given it a length. */
    private static final int KEY_LENGTH = 255;

    /** The comment on a text column that is made for JSON. */
    static final String JSON_COMMENT = "json";

    /** The name that MySQL gives to a primary key of its own making. */
    private static final String ROW_ID = "my_row_id";

    private final MySqlSession session;

    MySqlDialect(MySqlSession session) {
        super("MySQL", "`");
        this.session = session;
    }

    @Override
    public String onConflict(List<String> key, List<String> updated) {
        return " ON DUPLICATE KEY UPDATE "
                + (updated.isEmpty() ? each(key, "%s = %s", ", ") : each(updated, "%s = VALUES(%s)", ", "));
    }

    /** MariaDB's driver sends a batch of plain inserts in a form that the server takes faster than any text. */
    @Override
    public int rowsPerStatement(boolean upserts) {
        return !upserts && session.isMariaDb() && session.hasMariaDbDriver() ? 1 : 256;
    }

    /** The server answers a packet that is too long by closing the connection, which no retry would get past. */
    @Override
    public @Nullable String tooLong(byte[] text, int from, int to) {
        long limit = session.maxPacket();
        long length = to - from + PACKET_MARGIN;
        for (int i = 2 * length > limit ? from : to; i < to; i++) {
            length += text[i] == '"' || text[i] == '\'' || text[i] == '\\' ? 1 : 0;
        }
        return length > limit
                ? "the row is longer than the server's max_allowed_packet (" + limit + " bytes) allows"
                : null;
    }

    /** A SELECT without a lock would read the transaction's snapshot, and miss later commits. */
    @Override
    public String readingLatest() {
        return " LOCK IN SHARE MODE";
    }

    @Override
    protected String tableOptions() {
        return " ENGINE=InnoDB ROW_FORMAT=DYNAMIC";
    }

    /** Texts keep their lengths as far as the index has room, which is counted in characters of four bytes. */
    @Override
    public List<NewColumn> asKeyOfChild(List<NewColumn> link) {
        int room = MAX_KEY_BYTES / 4;
        List<Integer> lengths = new ArrayList<>();
        for (NewColumn column : link) {
            switch (column.type()) {
                case ColumnType.Text text -> lengths.add(keyLengthOf(text));
                // A whole number may yet be widened to the widest decimal, which takes 30 bytes.
                case ColumnType.Whole whole -> room -= 8;
                default -> room -= (KEY_LENGTH + 1) / 4;
            }
        }
        int most = lengths.stream().mapToInt(Integer::intValue).sum() <= room
                ? room
                : Math.max(1, room / Math.max(1, lengths.size()));
        return link.stream()
                .map(column -> column.type() instanceof ColumnType.Text text
                        ? column.withType(new ColumnType.Text(Math.min(keyLengthOf(text), most)))
                        : column)
                .toList();
    }

    private static int keyLengthOf(ColumnType.Text text) {
        return text.maxLength() == ColumnType.Text.UNLIMITED ? KEY_LENGTH : text.maxLength();
    }

    private static int lengthInKey(int keySize) {
        return Math.min(KEY_LENGTH, MAX_KEY_BYTES / 4 / keySize);
    }

    @Override
    protected StoredType storedTypeOf(NewColumn column, ColumnType type, int keySize) {
        boolean isTextKey = keySize > 0 && type.equals(ColumnType.TEXT);
        return super.storedTypeOf(column, isTextKey ? new ColumnType.Text(lengthInKey(keySize)) : type, keySize);
    }

    @Override
    protected String typeFor(NewColumn column, int keySize) {
        String exact = session.isMariaDb() ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
        String text = keySize > 0
                ? "varchar(" + lengthInKey(keySize) + ") COLLATE " + exact
                : "longtext CHARACTER SET utf8mb4";
        // MySQL's own JSON type would round long numbers.
        String jsonText = session.isMariaDb() ? "json" : text + " COMMENT '" + JSON_COMMENT + "'";
        return switch (column.type()) {
            case ColumnType.Decimal decimal
            when decimal.precision() > MAX_PRECISION || decimal.scale() > MAX_SCALE -> text;
            case ColumnType.Decimal decimal
            when column.inferred() ->
                "decimal(" + MAX_PRECISION + ","
                        + Math.min(MAX_SCALE, MAX_PRECISION - decimal.precision() + decimal.scale()) + ")";
            case ColumnType.Floating floating -> floating.single() ? "float" : "double";
            case ColumnType.Text own ->
                own.maxLength() == ColumnType.Text.UNLIMITED
                        ? text
                        : "varchar(" + own.maxLength() + ") COLLATE " + exact;
            case ColumnType.Binary binary when keySize > 0 -> "varbinary(" + KEY_LENGTH + ")";
            case ColumnType.Binary binary -> "longblob";
            case ColumnType.Json json -> jsonText;
            case ColumnType.ArrayOf array -> jsonText;
            case ColumnType.Time time -> "time(6)";
            case ColumnType.Timestamp timestamp -> "datetime(6)";
            case ColumnType.Uuid uuid -> "char(36)";
            default -> super.typeFor(column, keySize);
        };
    }

    @Override
    public String noRows(Table table, List<String> columns) {
        return "SELECT NULL" + ", NULL".repeat(columns.size() - 1) + " FROM DUAL WHERE false";
    }

    @Override
    public Set<String> reservedNames(Table table) {
        return Set.of("db_row_id", "db_trx_id", "db_roll_ptr", "fts_doc_id", ROW_ID);
    }

    @Override
    public boolean allowsInName(int character) {
        return Character.isBmpCodePoint(character);
    }

    @Override
    protected List<String> hiddenKey() {
        return List.of(quote(ROW_ID) + " bigint unsigned NOT NULL AUTO_INCREMENT INVISIBLE PRIMARY KEY");
    }

    @Override
    protected StoredType widestDecimal() {
        return new StoredType(new ColumnType.Decimal(MAX_PRECISION, MAX_SCALE, false), "decimal");
    }

    /** MODIFY drops what it does not repeat. */
    @Override
    protected String widening(TableColumn column) {
        boolean showsDefault = column.hasDefault() && !TableColumn.UNKNOWN_DEFAULT.equals(column.defaultSql());
        return "MODIFY " + quote(column.name()) + " " + widerSqlOf(column) + (column.nullable() ? "" : " NOT NULL")
                + (showsDefault ? " DEFAULT " + column.defaultSql() : "");
    }

    /** An InnoDB row must fit in half a page, which is 8,126 bytes. This leaves room for the row's header and hidden columns. */
    @Override
    public int maxRowBytes() {
        return 7950;
    }

    /** A text is moved out of the row only if it has more than 40 bytes, and two more give its length. */
    @Override
    public int bytesInRow(ColumnType type) {
        return switch (type) {
            case ColumnType.Bool bool -> 1;
            case ColumnType.Decimal decimal -> MAX_PRECISION / 2;
            case ColumnType.Text text -> (int) Math.min(4L * text.maxLength(), 40) + 2;
            default -> type.hasFixedSize() && !(type instanceof ColumnType.Uuid) ? Long.BYTES : 42;
        };
    }

    @Override
    public @Nullable String returning(Table table, int[] columns) {
        return session.isMariaDb() && session.hasMariaDbDriver() ? super.returning(table, columns) : null;
    }

    @Override
    public String exactText(String text) {
        return "cast(convert(" + text + " USING utf8mb4) AS binary)";
    }

    @Override
    public String deleteUnreferred(Table table) {
        return "DELETE IGNORE FROM " + quote(table.name());
    }

    @Override
    public int longestOwnName() {
        return OwnTable.NAME_LENGTH;
    }

    /** MariaDB's driver misprints a fraction of a second that has fewer than six digits. A load's session is on a fixed offset. */
    @Override
    public String readable(TableColumn column) {
        return column.type() instanceof ColumnType.Timestamp timestamp
                ? "concat(" + quote(column.name()) + ", '"
                        + (timestamp.zoned() ? session.offset().getId() : "") + "')"
                : super.readable(column);
    }

    @Override
    public String updateWherePossible(Table table) {
        return "UPDATE IGNORE " + quote(table.name()) + " SET ";
    }
}
