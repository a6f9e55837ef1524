package jsonload.nifi;

import java.util.List;
import java.util.stream.Stream;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.expression.ExpressionLanguageScope;

/** The properties that say which table is loaded, and how. */
final class TableProperties {
    static final PropertyDescriptor POOL = new PropertyDescriptor.Builder()
            .name("Database Connection Pooling Service")
            .description("The pool of connections to the database. The JDBC driver is the pool's.")
            .identifiesControllerService(DBCPService.class)
            .required(true)
            .build();

    static final PropertyDescriptor TABLE_NAME = Descriptors.text(
                    Options.TABLE_NAME,
                    "The table of exactly this name, else the only one in another letter case. It takes no quotes and no schema.")
            .required(true)
            .build();

    /** PutDatabaseJson may have Table From Row in its place. */
    private static final PropertyDescriptor OPTIONAL_TABLE_NAME = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(TABLE_NAME)
            .required(false)
            .build();

    static final PropertyDescriptor DATABASE_SCHEMA = Descriptors.text(
                    Options.DATABASE_SCHEMA,
                    "The table's schema, which in MariaDB and MySQL is its database. Unset: the connection's.")
            .build();

    static final PropertyDescriptor TABLE_CHANGES = Descriptors.dropDown(
                    Options.TABLE_CHANGES, Options.TableChanges.class, """
            create: make a missing table from the good rows. extend: also add a column for each new key. Nothing is ever dropped, \
            and with either no value is rounded.""")
            .build();

    static final PropertyDescriptor TYPE_CHANGES = Descriptors.dropDown(
                    Options.TYPE_CHANGES, Options.TypeChanges.class, """
            For a value that does not fit a column which Table Changes has made. widen: whole numbers become decimals and dates \
            timestamps, and any other value goes as text into a column beside it, such as price__text. reject: the row is bad.""")
            .dependsOn(TABLE_CHANGES, Option.label(Options.TableChanges.EXTEND))
            .build();

    static final PropertyDescriptor LABEL = Descriptors.text(Options.LABEL, """
            A load with this label and table happens once, even after a crash or a second delivery. It is recorded with its \
            rejects in the tables jsonload_loads and jsonload_rejects. Unset: every FlowFile loads. Doris: label.""").build();

    static final PropertyDescriptor LABEL_RETENTION =
            Descriptors.text(Options.LABEL_RETENTION, """
            How long labels, their rejects and remembered deletes are kept, such as 30 days. Older ones are removed for each table at its \
            first load, and then hourly. Unset: for ever.""").build();

    /** These often differ from one FlowFile to the next, and nothing is compiled from them. */
    static final List<PropertyDescriptor> PER_FLOWFILE = List.of(OPTIONAL_TABLE_NAME, DATABASE_SCHEMA, LABEL);

    private static final PropertyDescriptor TABLE_FROM_ROW =
            Descriptors.text(Options.TABLE_FROM_ROW, """
        In place of Table Name: a SQL expression on each row's keys, such as concat('ev_', type) or ^.source.table. The table \
        has the SQL name of the result. It needs Allowed Tables.""").build();

    private static final PropertyDescriptor OPERATION =
            Descriptors.text(Options.OPERATION, """
        insert; insert-new, which skips a row whose key is stored; upsert or delete by key; or replace, after which the table \
        holds this FlowFile's rows and no others. In an upsert, a missing key leaves the stored value alone. Doris: merge_type.""").build();

    private static final String UPSERT = Option.label(Options.Operation.UPSERT);

    /** The names that PutDatabaseJson's dialog starts with. Each comes after the one that it depends on. */
    static final List<String> USUAL = Stream.concat(
                    Stream.of(POOL.getName()),
                    Stream.of(
                                    Options.TABLE_NAME,
                                    Options.TABLE_CHANGES,
                                    Options.TYPE_CHANGES,
                                    Options.JSON_ROOT,
                                    Options.SOURCE_FORMAT,
                                    Options.DECIMAL_HANDLING,
                                    Options.NESTED_VALUES,
                                    Options.OPERATION,
                                    Options.KEY_COLUMNS,
                                    Options.DELETE_WHEN,
                                    Options.VERSION_COLUMN,
                                    Options.MIN_ROWS,
                                    Options.COLUMNS,
                                    Options.WHERE,
                                    Options.COLUMN_TYPES,
                                    Options.LABEL,
                                    Options.LABEL_RETENTION)
                            .map(Option::name))
            .toList();

    static final List<PropertyDescriptor> WRITING = List.of(
            POOL,
            OPTIONAL_TABLE_NAME,
            TABLE_FROM_ROW,
            Descriptors.text(
                            Options.ALLOWED_TABLES,
                            "The tables that rows may name, with commas between and * for any text, such as ev_*, orders. A row that names another is bad.")
                    .dependsOn(TABLE_FROM_ROW)
                    .build(),
            DATABASE_SCHEMA,
            TABLE_CHANGES,
            TYPE_CHANGES,
            LABEL,
            LABEL_RETENTION,
            OPERATION,
            Descriptors.text(Options.MIN_ROWS, "A FlowFile with fewer good rows fails, and the table stays as it was.")
                    .dependsOn(OPERATION, Option.label(Options.Operation.REPLACE))
                    .build(),
            Descriptors.text(
                            Options.KEY_COLUMNS,
                            "The columns that identify a row, which must have a unique index. They are the primary key of a table that is created. Unset: the primary key.")
                    .build(),
            Descriptors.text(
                            Options.DELETE_WHEN,
                            "A condition like Where, such as op = 'd'. A row that meets it deletes its key, and needs no other column. Doris: delete.")
                    .dependsOn(OPERATION, UPSERT)
                    .build(),
            Descriptors.text(Options.VERSION_COLUMN, """
                    A column of numbers or times. A row whose value there is below the stored one is skipped, so \
                    changes may come in any order. Deletes are remembered in the table jsonload_deletes. Doris: \
                    function_column.sequence_col.""")
                    .dependsOn(OPERATION, UPSERT, Option.label(Options.Operation.DELETE))
                    .build(),
            Descriptors.text(Options.MAX_FLOWFILES, """
                    The most FlowFiles that share a commit. It takes those that are waiting, up to 4 MB, and never waits for more. The \
                    result is that of loading them one by one, in order.""")
                    .expressionLanguageSupported(ExpressionLanguageScope.NONE)
                    .build());

    private TableProperties() {}
}
