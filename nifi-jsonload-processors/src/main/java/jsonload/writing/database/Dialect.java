package jsonload.writing.database;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** The SQL text of standard databases. A subclass has what its database spells differently. It has no state, and runs nothing. */
public class Dialect {
    private static final int TIMESTAMP_DIGITS = 6;

    /** With a label, this stays within the size of an index's entry. */
    private static final int OWN_NAME_LENGTH = 512;

    private final String product;
    private final String quoteMark;

    public Dialect(String product, String quoteMark) {
        this.product = product;
        this.quoteMark = quoteMark;
    }

    /** Whether this is one of the databases that can do more than insert into a table that exists. */
    public final boolean hasFullSupport() {
        return getClass() != Dialect.class;
    }

    /** What makes a SELECT see the rows that an UPDATE sees. */
    public String readingLatest() {
        return "";
    }

    /** The same, and it keeps others from changing them. */
    public String readingForUpdate() {
        return " FOR UPDATE";
    }

    public final void requireFullSupport(String feature) {
        if (!hasFullSupport()) {
            throw new LoadFailure(
                    "%s needs PostgreSQL, MariaDB, MySQL or SQLite. This database, %s, is not one of them or does not answer as they do, so it gets only inserts into a table that exists"
                            .formatted(feature, product));
        }
    }

    public final String quote(String name) {
        if (quoteMark.isBlank() || name.indexOf('\0') >= 0) {
            throw new LoadFailure("The name " + Fault.quote(name) + " cannot be quoted for this database");
        }
        return quoteMark + name.replace(quoteMark, quoteMark + quoteMark) + quoteMark;
    }

    public final String quote(TableName table) {
        return (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
    }

    /** The names quoted, each put in a format such as "%s = ?", and joined. */
    public final String each(Collection<String> names, String format, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        for (String name : names) {
            joined.add(format.replace("%s", quote(name)));
        }
        return joined.toString();
    }

    /** What follows an INSERT's columns to give it no row, so that it shows what is wrong with the statement itself. */
    public String noRows(Table table, List<String> columns) {
        return "SELECT " + each(columns, "%s", ", ") + " FROM " + quote(table.name()) + " WHERE 1 = 0";
    }

    /** An expression for a text that equals another of its kind only if both have the same characters. */
    public String exactText(String text) {
        return "(" + text + ")::text COLLATE \"C\"";
    }

    /** What selects a column so that its text is one that an input could have. */
    public String readable(TableColumn column) {
        return quote(column.name());
    }

    /** The same for some columns, with commas between. */
    public final String readable(Table table, int[] columns) {
        return IntStream.of(columns)
                .mapToObj(i -> readable(table.columns().get(i)))
                .collect(Collectors.joining(", "));
    }

    /** One query that gives the rows of all these. */
    public String union(List<String> queries) {
        return queries.stream().collect(Collectors.joining(") UNION ALL (", "(", ")"));
    }

    /**
     * A query whose parameters are arrays, one for each column of a key. For each key that the table has, it gives the index in the
     * arrays and then these columns. Null where the database has no arrays.
     */
    public @Nullable String lookUpByArrays(Table table, int[] key, List<String> columns) {
        return null;
    }

    public String delete(Table table) {
        return "DELETE FROM " + quote(table.name());
    }

    /** A DELETE that passes over the rows to which others refer. Null where foreign keys are checked only when a statement has ended. */
    public @Nullable String deleteUnreferred(Table table) {
        return null;
    }

    /** The start of an UPDATE that passes over the rows which a constraint refuses. Null where no DELETE needs one before it. */
    public @Nullable String updateWherePossible(Table table) {
        return null;
    }

    /** An INSERT, up to its rows. */
    public String insert(Table table, List<String> columns) {
        return "INSERT INTO " + quote(table.name()) + " (" + each(columns, "%s", ", ") + ") ";
    }

    public String update(Table table) {
        return "UPDATE " + quote(table.name()) + " SET ";
    }

    /** What stands in a statement for a missing value of a column that has a default. */
    public String defaultOf(TableColumn column) {
        return "DEFAULT";
    }

    /** What makes an INSERT update these columns of a row that has the key. */
    public String onConflict(List<String> key, List<String> updated) {
        return " ON CONFLICT (" + each(key, "%s", ", ") + ") DO "
                + (updated.isEmpty() ? "NOTHING" : "UPDATE SET " + each(updated, "%s = excluded.%s", ", "));
    }

    /** What makes an INSERT give back these columns. Null where only last_insert_id() tells a counter's number. */
    public @Nullable String returning(Table table, int[] columns) {
        return " RETURNING " + readable(table, columns);
    }

    /** The most rows that one INSERT should have. */
    public int rowsPerStatement(boolean upserts) {
        return 1;
    }

    /** Why a row with this text cannot be sent, if so. */
    public @Nullable String tooLong(byte[] text, int from, int to) {
        return null;
    }

    /** Whether it has a type for times with an offset, in the years that one may meet. */
    public boolean hasInstants() {
        return false;
    }

    /** The most characters that the column table_name of the bundle's own tables is given. */
    public int longestOwnName() {
        return OWN_NAME_LENGTH;
    }

    /** Names that no new column of the table may have. */
    public Set<String> reservedNames(Table table) {
        return Set.of();
    }

    public boolean allowsInName(int character) {
        return true;
    }

    /** The statements that let every user read a table of ours. */
    public List<String> grantReading(TableName table) {
        return List.of();
    }

    /** Describes a table of the bundle's own, as {@link #change} makes it. */
    public final Table describeOwn(TableName name, List<NewColumn> columns, List<String> key) {
        return new Table(
                name,
                columns.stream()
                        .map(column -> new TableColumn(
                                column.name(),
                                new StoredType(column.type(), baseTypeOf(column)),
                                typeFor(column, 0),
                                column.nullable(),
                                null,
                                Set.of(TableColumn.Trait.COMPARES_EXACTLY)))
                        .toList(),
                List.of(),
                new Constraints(key, List.of(), List.of(), List.of(), Set.of()),
                Set.of(Table.Trait.OWN));
    }

    /** Describes a column as {@link #change} would make it. */
    public final TableColumn describeNew(Table table, NewColumn column, List<String> key) {
        ColumnType type = column.inferred() && column.type() instanceof ColumnType.Decimal
                ? new ColumnType.AnyDecimal()
                : column.type();
        return new TableColumn(
                column.name(),
                storedTypeOf(column, type, key.contains(column.name()) ? key.size() : 0),
                typeFor(column, key),
                takesNull(table, column, key),
                null,
                Set.of(TableColumn.Trait.COMPARES_EXACTLY));
    }

    /** How a new column would hold values of a type. {@code keySize} is the number of columns in the key that it is part of, or 0. */
    protected StoredType storedTypeOf(NewColumn column, ColumnType type, int keySize) {
        return new StoredType(type, baseTypeOf(column));
    }

    /** Describes a column as it would be after {@link #widen}. */
    public final TableColumn describeWidened(Table table, TableColumn column) {
        return new TableColumn(
                column.name(),
                requireNonNull(widerTypeOf(column)),
                widen(table, List.of(column)) == null ? column.sqlType() : widerSqlOf(column),
                column.nullable(),
                column.defaultSql(),
                column.traits());
    }

    private String typeFor(NewColumn column, List<String> key) {
        return typeFor(column, key.contains(column.name()) ? key.size() : 0);
    }

    private static boolean takesNull(Table table, NewColumn column, List<String> key) {
        return !table.isAbsent() || (column.nullable() && !key.contains(column.name()));
    }

    /** The statements that make a table, or add to one that exists. A key's text compares exactly. */
    public final List<String> change(Table table, List<NewColumn> columns, List<String> key) {
        List<String> definitions = new ArrayList<>();
        for (NewColumn column : columns) {
            definitions.add(quote(column.name()) + " " + typeFor(column, key)
                    + (takesNull(table, column, key) ? "" : " NOT NULL"));
        }
        if (!table.isAbsent()) {
            return addColumns("ALTER TABLE " + quote(table.name()), definitions);
        } else if (!key.isEmpty()) {
            definitions.add("PRIMARY KEY (" + each(key, "%s", ", ") + ")");
        } else if (table.has(Table.Trait.NEEDS_KEY)) {
            definitions.addAll(hiddenKey());
        }
        return List.of(
                "CREATE TABLE " + quote(table.name()) + " (" + String.join(", ", definitions) + ")" + tableOptions());
    }

    /** The type that holds every value of a column of ours and more: decimals for whole numbers, and timestamps for dates. Else null. */
    public final @Nullable StoredType widerTypeOf(TableColumn column) {
        return column.type().equals(ColumnType.LONG)
                ? widestDecimal()
                : column.type().equals(ColumnType.DATE)
                        ? new StoredType(new ColumnType.Timestamp(false, TIMESTAMP_DIGITS), "timestamp")
                        : null;
    }

    protected StoredType widestDecimal() {
        return new StoredType(new ColumnType.AnyDecimal(), "numeric");
    }

    /** The statement that gives columns their wider types. Null where they hold the wider values as they are. */
    public @Nullable String widen(Table table, List<TableColumn> columns) {
        return columns.stream()
                .map(this::widening)
                .collect(Collectors.joining(", ", "ALTER TABLE " + quote(table.name()) + " ", ""));
    }

    protected String widening(TableColumn column) {
        return "ALTER COLUMN " + quote(column.name()) + " TYPE " + widerSqlOf(column);
    }

    protected final String widerSqlOf(TableColumn column) {
        return typeFor(
                NewColumn.like(
                        column.name(), requireNonNull(widerTypeOf(column)).type()),
                0);
    }

    /** Describes a column whose binding says that it has been widened. The result differs from the catalog's only in a database such as SQLite, where widening runs no statement. */
    public TableColumn asWidened(TableColumn column, boolean isInKey) {
        return column;
    }

    /** The most bytes that the values of one row may take. */
    public int maxRowBytes() {
        return Integer.MAX_VALUE;
    }

    /** The most bytes that one value of this type takes in its row. A longer one is kept outside its row. */
    public int bytesInRow(ColumnType type) {
        return 0;
    }

    /** The {@link StoredType#name} of a column of the bundle's own tables. It is empty where nothing reads it. */
    protected String baseTypeOf(NewColumn column) {
        return "";
    }

    /** The definitions that give a table a primary key which its users do not see. */
    protected List<String> hiddenKey() {
        return List.of();
    }

    protected List<String> addColumns(String alter, List<String> definitions) {
        return List.of(alter + " ADD COLUMN " + String.join(", ADD COLUMN ", definitions));
    }

    /** The columns of a new child's link, with types that its primary key can have. */
    public List<NewColumn> asKeyOfChild(List<NewColumn> link) {
        return link.stream()
                .map(column -> column.type() instanceof ColumnType.Text ? column.withType(ColumnType.TEXT) : column)
                .toList();
    }

    protected String tableOptions() {
        return "";
    }

    /** Standard SQL's name for a type. For a column of the primary key, the size is the number of its columns, and else 0. */
    protected String typeFor(NewColumn column, int keySize) {
        return switch (column.type()) {
            case ColumnType.Bool bool -> "boolean";
            case ColumnType.Whole whole ->
                whole.bits() == Long.SIZE ? "bigint" : whole.bits() == Integer.SIZE ? "integer" : "smallint";
            case ColumnType.Decimal decimal -> "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
            case ColumnType.Floating floating -> floating.single() ? "real" : "double precision";
            case ColumnType.Date date -> "date";
            case ColumnType.Time time -> "time";
            case ColumnType.Timestamp timestamp -> timestamp.zoned() ? "timestamp with time zone" : "timestamp";
            case ColumnType.Uuid uuid -> "uuid";
            default -> "text";
        };
    }
}
