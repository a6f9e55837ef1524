package jsonload.writing.database;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.UUID;
import jsonload.model.value.Slots;
import jsonload.planning.time.IsoFormat;
import jsonload.reading.json.JsonString;
import org.jspecify.annotations.Nullable;

/** Sets the parameters of statements to what slots hold. A subclass has what its driver needs differently. */
public class ParameterBinder {
    /** Sets a parameter to what a slot holds. */
    public final void bind(PreparedStatement statement, int index, @Nullable Object slot) throws SQLException {
        switch (Slots.unwrap(slot)) {
            case null -> bindNull(statement, index);
            case JsonString text -> bindText(statement, index, text.text());
            case String text -> bindText(statement, index, text);
            case Long number -> statement.setLong(index, number);
            case Integer number -> statement.setInt(index, number);
            case Double number when Double.isFinite(number) -> statement.setDouble(index, number);
            case Boolean flag -> statement.setBoolean(index, flag);
            case byte[] bytes -> statement.setBytes(index, bytes);
            case Object other -> bindOther(statement, index, other);
        }
    }

    /** Has a statement planned for the table's present size each time it runs, where a driver would let the server keep one plan. */
    public void planAnew(PreparedStatement statement) throws SQLException {}

    protected void bindNull(PreparedStatement statement, int index) throws SQLException {
        statement.setObject(index, null);
    }

    protected void bindText(PreparedStatement statement, int index, String text) throws SQLException {
        statement.setString(index, text);
    }

    protected void bindOther(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof BigDecimal number) {
            statement.setBigDecimal(index, number);
        } else if (value instanceof LocalDate || value instanceof LocalTime || value instanceof LocalDateTime) {
            try {
                statement.setObject(index, value);
            } catch (SQLException beforeJdbc42) {
                statement.setString(index, IsoFormat.sql((Temporal) value));
            }
        } else if (value instanceof UUID id) {
            bindText(statement, index, id.toString());
        } else {
            statement.setObject(index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
        }
    }
}
