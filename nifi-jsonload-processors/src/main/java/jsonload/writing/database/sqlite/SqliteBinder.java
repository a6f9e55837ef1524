package jsonload.writing.database.sqlite;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import jsonload.planning.time.IsoFormat;
import jsonload.writing.database.ParameterBinder;

final class SqliteBinder extends ParameterBinder {
    @Override
    protected void bindOther(PreparedStatement statement, int index, Object value) throws SQLException {
        switch (value) {
            case Instant instant ->
                statement.setString(index, IsoFormat.sql(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00:00");
            case Temporal time -> statement.setString(index, IsoFormat.sql(time));
            case Double infinite -> statement.setDouble(index, infinite);
            case BigDecimal number when SqliteCatalog.isLong(number) -> statement.setLong(index, number.longValue());
            case BigDecimal number -> statement.setDouble(index, number.doubleValue());
            default -> statement.setString(index, value.toString());
        }
    }
}
