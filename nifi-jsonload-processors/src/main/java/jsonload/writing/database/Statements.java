package jsonload.writing.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Prepared statements by their text. Rows of many shapes need many, so only the latest stay open. */
public final class Statements implements AutoCloseable {
    private static final int MAX_OPEN = 32;

    private final Sql sql;
    private final SequencedMap<String, PreparedStatement> open = new LinkedHashMap<>();

    public Statements(Sql sql) {
        this.sql = sql;
    }

    public PreparedStatement get(String text) throws SQLException {
        PreparedStatement statement = open.get(text);
        if (statement == null) {
            if (open.size() == MAX_OPEN) {
                open.pollFirstEntry().getValue().close();
            }
            statement = sql.connection().prepareStatement(text);
        }
        open.putLast(text, statement);
        return statement;
    }

    /** Closes them all. More may be prepared afterwards. */
    @Override
    public void close() throws SQLException {
        while (!open.isEmpty()) {
            open.pollLastEntry().getValue().close();
        }
    }
}
