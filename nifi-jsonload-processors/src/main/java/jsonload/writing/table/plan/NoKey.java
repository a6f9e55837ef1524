package jsonload.writing.table.plan;

import java.io.Serial;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.TableName;

/** A load must find stored rows, and neither the table nor Key Columns has a key. */
public final class NoKey extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    NoKey(TableName table) {
        super("The table " + table + " has no primary key to find its rows by. Name a unique key in Key Columns");
    }
}
