package jsonload.writing.table.plan;

import java.io.Serial;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.TableName;

/** A table is missing, and may not be made. */
public final class NoSuchTable extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    public NoSuchTable(TableName table, String advice) {
        super("There is no table " + Fault.quote(table.toString()) + advice);
    }
}
