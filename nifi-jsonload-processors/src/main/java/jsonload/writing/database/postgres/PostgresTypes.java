package jsonload.writing.database.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jsonload.model.fault.Misfit;
import jsonload.model.name.SqlNames;
import jsonload.model.type.ColumnType;
import jsonload.model.type.Storage;
import jsonload.writing.database.Sql;
import jsonload.writing.database.StoredType;
import org.jspecify.annotations.Nullable;

/** Describes the types of PostgreSQL's columns. */
final class PostgresTypes {
    /** PostgreSQL adds this (VARHDRSZ) to the length or precision that it stores in a type modifier. */
    private static final int HEADER = 4;

    private static final int MICRO_DIGITS = 6;

    /** The first version whose numeric has the infinities. */
    private static final int NUMERIC_INFINITY_VERSION = 14;

    private static final Set<String> COMPARED_EXACTLY = Set.of(
            "bool",
            "int2",
            "int4",
            "int8",
            "numeric",
            "text",
            "varchar",
            "enum",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "uuid",
            "bytea");

    /** The columns of pg_type that make a {@link Type}. */
    static final String FACTS =
            "CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname ELSE '' END, typtype, typcategory, typbasetype::bigint, typtypmod, typelem::bigint";

    record Type(String name, String kind, String category, long base, int modifier, long element) {
        static Type read(ResultSet row, int first) throws SQLException {
            return new Type(
                    row.getString(first),
                    row.getString(first + 1),
                    row.getString(first + 2),
                    row.getLong(first + 3),
                    row.getInt(first + 4),
                    row.getLong(first + 5));
        }
    }

    /** Undecoded text has no escape, and so no NUL. */
    static final Storage.Check NO_NUL =
            StoredType.requiringText(Long.MAX_VALUE, text -> text.indexOf('\0') < 0, "text without the character NUL");

    private static final String READ_WITH_MODIFIER =
            "(SELECT v FROM json_to_record(json_build_object('v', ?::text)) AS r(v %s))";

    private final Sql sql;
    private final Map<Long, Type> types = new HashMap<>();

    PostgresTypes(Sql sql) {
        this.sql = sql;
    }

    /** Takes a type that another query has read. */
    void add(long oid, Type type) {
        types.put(oid, type);
    }

    /** Whether values that differ here also differ in the database, given a collation that compares bytes. */
    static boolean comparesExactly(StoredType type) {
        return COMPARED_EXACTLY.contains(type.name());
    }

    /**
     * The driver keeps statements prepared by their text, and with it the types of their parameters. So a placeholder names the
     * type's id, which changes with the column's type.
     */
    StoredType of(long oid, int modifier, String sqlType) throws SQLException {
        StoredType stored = stored(oid, modifier);
        // A parameter is read without the column's modifier, and an interval's fields change what its text means.
        String parameter =
                stored.placeholder().equals(READ_WITH_MODIFIER) ? READ_WITH_MODIFIER.formatted(sqlType) : "?";
        return stored.withPlaceholder(parameter + "/*" + oid + "*/");
    }

    private StoredType stored(long oid, int modifier) throws SQLException {
        Type type = types.get(oid);
        if (type == null) {
            type = sql.query("SELECT " + FACTS + " FROM pg_type WHERE oid = ?::oid", row -> Type.read(row, 1), oid)
                    .getFirst();
            types.put(oid, type);
        }
        if (type.kind.equals("d")) {
            return stored(type.base, type.modifier);
        } else if (type.kind.equals("e")) {
            return new StoredType(
                    new ColumnType.Symbol(sql.texts(
                            "SELECT enumlabel FROM pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder", oid)),
                    "enum");
        } else if (type.category.equals("A")) {
            StoredType element = stored(type.element, modifier);
            Set<Storage.Extra> extras = new HashSet<>(element.extras());
            // In a json[] column an inner array is a JSON element, not a further dimension.
            if (!(element.type() instanceof ColumnType.Json)) {
                extras.add(Storage.Extra.NESTED_ARRAYS);
            }
            return new StoredType(
                    new ColumnType.ArrayOf(element.type(), true),
                    "array",
                    element.check() == null ? null : onEach(element.check()),
                    extras,
                    element.placeholder());
        }
        ColumnType own = typeOf(type, modifier);
        Storage.Check check = NO_NUL;
        if (type.name.equals("name")) {
            check = StoredType.requiringText(
                    0,
                    text -> text.getBytes(UTF_8).length <= SqlNames.MAX_LENGTH,
                    "at most " + SqlNames.MAX_LENGTH + " bytes");
        } else if (type.name.equals("char")) {
            check = StoredType.requiringText(0, text -> text.matches("[\\x01-\\x7F]?"), "one ASCII character");
        }
        return new StoredType(
                own,
                type.name,
                own instanceof ColumnType.Text ? check : null,
                extrasOf(own),
                type.name.equals("interval") && modifier >= 0 ? READ_WITH_MODIFIER : "?");
    }

    private static Storage.Check onEach(Storage.Check element) {
        return slot -> firstMisfit(slot, element);
    }

    private static @Nullable Misfit firstMisfit(Object value, Storage.Check element) {
        if (!(value instanceof Object[] array)) {
            return element.misfitOf(value);
        }
        Misfit misfit = null;
        for (int i = 0; i < array.length && misfit == null; i++) {
            misfit = array[i] == null ? null : firstMisfit(array[i], element);
        }
        return misfit;
    }

    private static ColumnType typeOf(Type type, int modifier) {
        int digits = modifier < 0 ? MICRO_DIGITS : modifier;
        return switch (type.name) {
            case "bool" -> ColumnType.BOOLEAN;
            case "int2" -> ColumnType.Whole.signed(Short.SIZE);
            case "int4" -> ColumnType.Whole.signed(Integer.SIZE);
            case "int8" -> ColumnType.LONG;
            case "float4", "float8" -> new ColumnType.Floating(type.name.equals("float4"));
            // The scale is the low eleven bits, with a sign.
            case "numeric" ->
                modifier < HEADER
                        ? new ColumnType.AnyDecimal()
                        : new ColumnType.Decimal((modifier - HEADER) >> 16, (modifier - HEADER) << 21 >> 21, true);
            case "varchar", "bpchar" -> modifier < HEADER ? ColumnType.TEXT : new ColumnType.Text(modifier - HEADER);
            case "json", "jsonb" -> ColumnType.JSON;
            case "date" -> ColumnType.DATE;
            case "time" -> new ColumnType.Time(digits);
            case "timestamp", "timestamptz" -> new ColumnType.Timestamp(type.name.equals("timestamptz"), digits);
            case "uuid" -> new ColumnType.Uuid();
            case "bytea" -> new ColumnType.Binary();
            case "char" -> new ColumnType.Text(1);
            default -> type.category.equals("S") ? ColumnType.TEXT : new ColumnType.Other();
        };
    }

    private Set<Storage.Extra> extrasOf(ColumnType type) throws SQLException {
        return switch (type) {
            case ColumnType.AnyDecimal decimal
            when sql.connection().getMetaData().getDatabaseMajorVersion() >= NUMERIC_INFINITY_VERSION ->
                Set.of(Storage.Extra.NOT_A_NUMBER, Storage.Extra.INFINITY);
            case ColumnType.AnyDecimal decimal -> Set.of(Storage.Extra.NOT_A_NUMBER);
            case ColumnType.Decimal decimal -> Set.of(Storage.Extra.NOT_A_NUMBER);
            case ColumnType.Date date -> Set.of(Storage.Extra.INFINITY);
            case ColumnType.Timestamp timestamp -> Set.of(Storage.Extra.INFINITY);
            default -> Set.of();
        };
    }
}
