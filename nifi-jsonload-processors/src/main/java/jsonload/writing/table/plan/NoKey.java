package jsonload.writing.table.plan;

import java.io.Serial;
import jsonload.model.fault.LoadFailure;
import jsonload.writing.database.Table;

/** A load must find stored rows, and neither the table nor Key Columns has a key. */
public final class NoKey extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    private final boolean isTableNew;

    NoKey(Table table) {
        super("The table " + table.name()
                + " has no primary key to find its rows by. Name a unique key in Key Columns");
        isTableNew = table.isAbsent();
    }

    public boolean isTableNew() {
        return isTableNew;
    }
}
