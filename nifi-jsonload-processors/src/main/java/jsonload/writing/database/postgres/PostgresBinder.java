package jsonload.writing.database.postgres;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import jsonload.writing.database.ParameterBinder;

final class PostgresBinder extends ParameterBinder {
    @Override
    protected void bindNull(PreparedStatement statement, int index) throws SQLException {
        statement.setNull(index, Types.OTHER);
    }

    /** Text of no stated type is read as the column's. */
    @Override
    protected void bindText(PreparedStatement statement, int index, String text) throws SQLException {
        statement.setObject(index, text, Types.OTHER);
    }

    @Override
    protected void bindOther(PreparedStatement statement, int index, Object value) throws SQLException {
        bindText(statement, index, PostgresText.of(value));
    }

    /** The driver belongs to the pool's class loader. */
    @Override
    public void planAnew(PreparedStatement statement) throws SQLException {
        try {
            Class<?> driver = Class.forName(
                    "org.postgresql.PGStatement", false, statement.getClass().getClassLoader());
            if (statement.isWrapperFor(driver)) {
                driver.getMethod("setPrepareThreshold", int.class).invoke(statement.unwrap(driver), 0);
            }
        } catch (ReflectiveOperationException otherDriver) {
            return;
        }
    }
}
