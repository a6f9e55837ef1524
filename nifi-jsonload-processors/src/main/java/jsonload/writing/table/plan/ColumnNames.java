package jsonload.writing.table.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.model.name.SqlNames;
import jsonload.writing.database.Database;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Table;

/** Gives new columns names that their database accepts, and that are not taken. */
public record ColumnNames(Dialect dialect, Charset charset, Table table, Set<String> reserved) {
    static ColumnNames of(Database database, Table table, Set<String> reserved) throws SQLException {
        return new ColumnNames(database.dialect(), database.catalog().charset(), table, reserved);
    }

    /** The name for the child table of an array. Each further try gives another, with a hash. */
    String childTableFor(KeyPath array, int tries) {
        String name = table.name().name() + "__" + SqlNames.of(array.name());
        if (tries == 0 && name.getBytes(UTF_8).length <= SqlNames.MAX_LENGTH && name.equals(accepted(name))) {
            return name;
        }
        String suffix =
                SqlNames.suffixOf(KeyPath.of(table.name().name() + array.keys() + "_".repeat(Math.max(tries - 1, 0))));
        return accepted(SqlNames.shortened(name) + suffix);
    }

    /** A distinct name for each key, which is none of these and none of the table's. */
    public List<String> assign(List<KeyPath> keys, Collection<String> taken) {
        List<String> all = Stream.of(taken, reserved, table.names(), table.computed(), dialect.reservedNames(table))
                .flatMap(Collection::stream)
                .map(Spelling::fold)
                .toList();
        return SqlNames.assign(
                keys,
                all,
                key -> {
                    String name = SqlNames.of(key.name());
                    return name.getBytes(UTF_8).length <= SqlNames.MAX_LENGTH && name.equals(accepted(name))
                            ? name
                            : null;
                },
                key -> accepted(SqlNames.hashed(key)));
    }

    private String accepted(String name) {
        CharsetEncoder characters = charset.newEncoder();
        StringBuilder accepted = new StringBuilder();
        name.codePoints()
                .forEach(c -> accepted.appendCodePoint(
                        dialect.allowsInName(c) && characters.canEncode(Character.toString(c)) ? c : '_'));
        return accepted.toString();
    }
}
