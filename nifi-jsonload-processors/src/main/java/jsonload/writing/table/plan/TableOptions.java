package jsonload.writing.table.plan;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.BadSetting;
import jsonload.model.source.Change;
import jsonload.planning.expression.Expr;
import jsonload.planning.option.ChildPath;
import jsonload.planning.option.Options;
import jsonload.planning.source.SourceFormat;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how a table is loaded, whichever it is.
 *
 * @param keyColumns empty for the primary key
 * @param retention how long labels, rejects and remembered deletes are kept; null for ever
 * @param fromRow null when all the rows of an input are for one table
 */
public record TableOptions(
        Write write,
        List<String> keyColumns,
        @Nullable Expr deleteWhen,
        @Nullable String versionColumn,
        long minRows,
        @Nullable Duration retention,
        Options.TableChanges changes,
        Options.TypeChanges typeChanges,
        List<ChildPath> childTables,
        @Nullable FromRow fromRow) {
    private static final String TO_REMOVE = ". To remove it, choose upsert, since the dialog shows it only then";

    /** The expression that names a row's table, and the patterns of the names that it may give. */
    public record FromRow(Expr name, List<String> allowed) {}

    public enum Write {
        INSERT,
        /** A row is passed over when its key is stored. */
        INSERT_NEW,
        /** A missing value leaves the stored one alone. */
        UPSERT,
        /** A row takes the place of the whole stored row with its key. Without a key it is inserted. */
        OVERWRITE,
        DELETE,
        /** The table ends with the rows of the input and no others. */
        REPLACE;

        /** Whether a row takes the place of the whole stored one. */
        boolean replacesStored(Change change) {
            return change == Change.WHOLE_ROW || (this == OVERWRITE && change != Change.STORED_ROW);
        }

        /** Whether rows are only ever added. */
        boolean onlyInserts() {
            return this == INSERT || this == INSERT_NEW;
        }
    }

    public static TableOptions of(Map<String, String> texts) {
        Write write = Write.valueOf(Options.OPERATION.get(texts).name());
        return of(texts, write);
    }

    public static TableOptions of(Map<String, String> texts, Write write) {
        Expr deleteWhen = Options.DELETE_WHEN.find(texts).orElse(null);
        if (deleteWhen != null && write != Write.UPSERT && write != Write.OVERWRITE) {
            throw new BadSetting(Options.DELETE_WHEN.name(), "it needs Operation = upsert" + TO_REMOVE);
        }
        String version = Options.VERSION_COLUMN.find(texts).orElse(null);
        if (version != null && write != Write.UPSERT && write != Write.OVERWRITE && write != Write.DELETE) {
            throw new BadSetting(Options.VERSION_COLUMN.name(), "it needs Operation = upsert or delete" + TO_REMOVE);
        }
        return new TableOptions(
                write,
                Options.KEY_COLUMNS.find(texts).orElse(List.of()),
                write == Write.DELETE ? new Expr.Literal(true, 0) : deleteWhen,
                version,
                Options.MIN_ROWS.get(texts),
                Options.LABEL_RETENTION.find(texts).orElse(null),
                Options.TABLE_CHANGES.get(texts),
                Options.TYPE_CHANGES.get(texts),
                Options.CHILD_TABLES.find(texts).orElse(List.of()),
                Options.TABLE_FROM_ROW
                        .find(texts)
                        .map(name -> new FromRow(
                                name,
                                Options.ALLOWED_TABLES
                                        .find(texts)
                                        .orElseThrow(() -> new BadSetting(
                                                Options.ALLOWED_TABLES.name(),
                                                "Table From Row needs it, such as ev_* or *"))))
                        .orElse(null));
    }

    /** The same options for a load that only inserts, and so needs no key. */
    public TableOptions asInsert() {
        return new TableOptions(
                Write.INSERT, keyColumns, null, null, minRows, retention, changes, typeChanges, childTables, fromRow);
    }

    /** The options for a child table, whose rows are only ever inserted. */
    TableOptions forChild() {
        return new TableOptions(
                Write.INSERT,
                List.of(),
                null,
                null,
                0,
                null,
                write == Write.DELETE ? Options.TableChanges.NONE : changes,
                typeChanges,
                List.of(),
                null);
    }

    /** The options for one root table. With Table From Row, Key Columns applies only to the tables that have no primary key. */
    TableOptions forRoot(Table table) {
        return fromRow == null || table.constraints().primaryKey().isEmpty()
                ? this
                : new TableOptions(
                        write,
                        List.of(),
                        deleteWhen,
                        versionColumn,
                        minRows,
                        retention,
                        changes,
                        typeChanges,
                        childTables,
                        fromRow);
    }

    /** Whether columns may be made for this table. */
    boolean mayChange(Table table) {
        return write != Write.DELETE
                && (changes == Options.TableChanges.EXTEND
                        || (changes == Options.TableChanges.CREATE && table.isAbsent()));
    }

    /** Whether a value that does not fit a column of ours is stored all the same. */
    boolean followsDrift() {
        return write != Write.DELETE
                && changes == Options.TableChanges.EXTEND
                && typeChanges == Options.TypeChanges.WIDEN;
    }

    /** The table that the properties name. */
    public static TableName tableOf(Map<String, String> texts) {
        return new TableName(Options.DATABASE_SCHEMA.find(texts).orElse(null), Options.TABLE_NAME.get(texts));
    }

    /** Whether rows of a format are applied as changes to a mirror of their source. */
    boolean mirrors(SourceFormat format) {
        return format.hasEvents() && (write == Write.UPSERT || write == Write.OVERWRITE);
    }
}
