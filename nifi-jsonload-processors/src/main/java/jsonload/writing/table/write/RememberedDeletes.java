package jsonload.writing.table.write;

import java.math.BigDecimal;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.type.ColumnType;
import jsonload.model.value.Slots;
import jsonload.planning.load.Content;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.Numbers;
import jsonload.writing.database.Database;
import jsonload.writing.database.NewColumn;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/**
 * The table jsonload_deletes, with the version at which each key of a table was deleted. Users keep it, so neither its columns nor the
 * digest of a key may change without a migration.
 */
public final class RememberedDeletes {
    private static final int DIGEST_BYTES = 16;

    public static final List<String> KEY = List.of("table_name", "row_key");
    public static final List<NewColumn> COLUMNS = List.of(
            new NewColumn("table_name", new ColumnType.Text(OwnTable.NAME_LENGTH), false),
            new NewColumn("row_key", new ColumnType.Text(2 * DIGEST_BYTES), false),
            new NewColumn("version", ColumnType.TEXT, true),
            new NewColumn("deleted_at", ColumnType.TIMESTAMP, false));

    /** The key of the row that stands for the whole table. It comes before all digests, so the index keeps two tables' locks apart. */
    private static final String WHOLE_TABLE = "*";

    /** The key of the row that has the version of the last truncate. */
    private static final String TRUNCATE = "-";

    private final Database database;
    private final Table table;
    private final int[] key;
    private final OwnRows rows;
    private final Object now;
    private final MessageDigest digest = Content.newDigest();

    RememberedDeletes(Database database, Table table, int[] key) {
        this.database = database;
        this.table = table;
        this.key = IntStream.of(key)
                .boxed()
                .sorted(Comparator.comparing(i -> table.columns().get(i).name()))
                .mapToInt(i -> i)
                .toArray();
        this.rows = new OwnRows(database, OwnTable.DELETES.beside(table.name()), COLUMNS, KEY);
        this.now = database.timeOf(Instant.now());
    }

    /** Waits for every other transaction that compares versions in this table, and keeps the others waiting until this one ends. */
    void lock() throws SQLException {
        rows.upsert(Collections.singletonList(rowFor(WHOLE_TABLE, null)));
        database.transaction().keep();
    }

    /** For each row, the version of its key's delete or of the table's last truncate, whichever is later, or null. */
    List<@Nullable Version> find(List<PendingRow> some) throws SQLException {
        if (some.isEmpty()) {
            return List.of();
        }
        List<@Nullable Version> versions =
                findKeys(Stream.concat(some.stream().map(this::digestOf), Stream.of(TRUNCATE)));
        Version truncate = versions.removeLast();
        if (truncate != null) {
            versions.replaceAll(own -> own == null || own.value().compareTo(truncate.value()) < 0 ? truncate : own);
        }
        return versions;
    }

    @Nullable
    Version findTruncate() throws SQLException {
        return findKeys(Stream.of(TRUNCATE)).getFirst();
    }

    void addTruncate(Version version) throws SQLException {
        rows.upsert(Collections.singletonList(rowFor(TRUNCATE, version)));
    }

    private List<@Nullable Version> findKeys(Stream<String> keys) throws SQLException {
        List<@Nullable Version> versions = new ArrayList<>();
        for (@Nullable
        Object[] found : rows.find(
                keys.map(each -> rowFor(each, null)).toList(),
                List.of("version"),
                database.dialect().readingLatest())) {
            versions.add(found != null && found[0] instanceof String text ? Version.parse(text) : null);
        }
        return versions;
    }

    void add(List<PendingRow> deletes, VersionColumn column) throws SQLException {
        rows.upsert(deletes.stream()
                .map(row -> rowFor(digestOf(row), column.of(row)))
                .toList());
    }

    private @Nullable Object[] rowFor(String rowKey, @Nullable Version version) {
        return new @Nullable Object[] {table.name().name(), rowKey, version == null ? null : version.toString(), now};
    }

    /** A digest has one length for every key, and keeps nothing readable of a row that somebody wanted gone. */
    private String digestOf(PendingRow row) {
        JsonOutput json = new JsonOutput().put('{');
        for (int i : key) {
            Object value = Slots.unwrap(row.slots()[i]);
            TableColumn column = table.columns().get(i);
            String text = value == null ? null : textOf(value);
            json.key(column.name())
                    .string(text != null && column.has(TableColumn.Trait.IGNORES_CASE) ? Spelling.fold(text) : text);
        }
        return HexFormat.of().formatHex(digest.digest(json.put('}').toBytes()), 0, DIGEST_BYTES);
    }

    /** A value keeps its text when its column is widened. */
    private static String textOf(Object value) {
        return switch (value) {
            case BigDecimal number -> Numbers.toText(number.stripTrailingZeros());
            case LocalDate date -> date.atStartOfDay().toString();
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Object[] elements -> Arrays.deepToString(elements);
            default -> value.toString();
        };
    }
}
