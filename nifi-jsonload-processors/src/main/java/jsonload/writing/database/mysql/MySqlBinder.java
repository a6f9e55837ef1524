package jsonload.writing.database.mysql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import jsonload.planning.time.IsoFormat;
import jsonload.writing.database.ParameterBinder;

final class MySqlBinder extends ParameterBinder {
    private final MySqlSession session;

    MySqlBinder(MySqlSession session) {
        this.session = session;
    }

    /** Times go as text, since the drivers would move them between zones and calendars. */
    @Override
    protected void bindOther(PreparedStatement statement, int index, Object value) throws SQLException {
        switch (value) {
            case Instant instant ->
                statement.setString(index, IsoFormat.sql(LocalDateTime.ofInstant(instant, session.offset())));
            case Temporal time -> statement.setString(index, IsoFormat.sql(time));
            case Float number -> statement.setDouble(index, number);

            default -> super.bindOther(statement, index, value);
        }
    }
}
