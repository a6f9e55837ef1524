package jsonload.database.mysql;

import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jsonload.database.Sql;
import jsonload.database.Table;
import jsonload.database.Transaction;

final class MySqlTransaction extends Transaction {
    private final MySqlSession session;
    private boolean modeSet;
    private boolean zoneSet;

    MySqlTransaction(Sql sql, MySqlSession session) {
        super(sql);
        this.session = session;
    }

    @Override
    public void begin() throws SQLException {
        super.begin();
        if (!modeSet) {
            Set<String> modes = new LinkedHashSet<>(List.of(session.mode().split(",")));
            modes.addAll(List.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO"));
            modes.removeAll(Set.of("", "EMPTY_STRING_IS_NULL"));
            sql.texts("SET SESSION sql_mode = ?", String.join(",", modes));
            modeSet = true;
        }
    }

    /** A zone with summer time has no text for an instant in the repeated hour. Its offset of today has, and keeps now() as it is. */
    @Override
    public void beginRows(Table table) throws SQLException {
        if (!zoneSet
                && table.columns().stream()
                        .anyMatch(column -> column.stored().name().equals("timestamp"))) {
            sql.texts("SET SESSION time_zone = ?", session.offset().getId().replace("Z", "+00:00"));
            zoneSet = true;
        }
    }

    @Override
    protected void restoreSession() throws SQLException {
        if (modeSet) {
            sql.texts("SET SESSION sql_mode = ?, time_zone = ?", session.mode(), session.zone());
        }
    }
}
