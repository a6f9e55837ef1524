package jsonload.writing.database;

import java.util.stream.Stream;
import jsonload.model.fault.Spelling;

/** The tables that the bundle keeps in the schema of those it loads. */
public enum OwnTable {
    LOADS,
    REJECTS,
    COLUMNS,
    DELETES;

    public static final String PREFIX = "jsonload_";

    /** The longest name of a table in MariaDB and MySQL, whose keys have no room for more. The other databases set no length. */
    public static final int NAME_LENGTH = 64;

    public static boolean isNamed(String name) {
        return Stream.of(values()).anyMatch(own -> own.tableName().equalsIgnoreCase(name));
    }

    public String tableName() {
        return PREFIX + Spelling.fold(name());
    }

    public TableName beside(TableName table) {
        return new TableName(table.schema(), tableName());
    }
}
