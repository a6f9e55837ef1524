package jsonload.database.mysql;

import java.util.List;
import jsonload.database.Dialect;
import jsonload.database.NewColumn;
import jsonload.type.ColumnType;
import org.jspecify.annotations.Nullable;

final class MySqlDialect extends Dialect {
    private static final int MAX_PRECISION = 65;

    private static final int MAX_SCALE = 30;

    /** For the statement around a row's values. */
    private static final int PACKET_MARGIN = 64 * 1024;

    private final MySqlSession session;
    private final boolean hasMariaDbDriver;

    MySqlDialect(MySqlSession session, boolean hasMariaDbDriver) {
        super("MySQL", "`");
        this.session = session;
        this.hasMariaDbDriver = hasMariaDbDriver;
    }

    @Override
    public String onConflict(List<String> key, List<String> updated) {
        return " ON DUPLICATE KEY UPDATE "
                + (updated.isEmpty() ? each(key, "%s = %s", ", ") : each(updated, "%s = VALUES(%s)", ", "));
    }

    /** MariaDB's driver sends a batch of plain inserts in a form that the server takes faster than any text. */
    @Override
    public int rowsPerStatement(boolean upserts) {
        return !upserts && session.isMariaDb() && hasMariaDbDriver ? 1 : 256;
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

    @Override
    protected String tableOptions() {
        return " ENGINE=InnoDB";
    }

    @Override
    protected String typeFor(NewColumn column, boolean inKey) {
        String exact = session.isMariaDb() ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
        String text = inKey ? "varchar(255) COLLATE " + exact : "longtext CHARACTER SET utf8mb4";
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
            case ColumnType.Json json -> "json";
            case ColumnType.ArrayOf array -> "json";
            case ColumnType.Time time -> "time(6)";
            case ColumnType.Timestamp timestamp -> "datetime(6)";
            case ColumnType.Uuid uuid -> "char(36)";
            default -> super.typeFor(column, inKey);
        };
    }
}
