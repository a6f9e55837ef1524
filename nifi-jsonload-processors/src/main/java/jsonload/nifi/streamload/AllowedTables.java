package jsonload.nifi.streamload;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.option.Option;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Patterns of the form db.table, in which * stands for any text. */
public record AllowedTables(List<TableName> patterns) {
    public static final Option<AllowedTables> OPTION = new Option<>("Allowed Tables", null, AllowedTables::parse);

    private static AllowedTables parse(String text) {
        List<TableName> patterns = new ArrayList<>();
        for (String pattern : StringUtils.split(text, ",\n")) {
            String[] parts = pattern.strip().split("\\.", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
                throw new IllegalArgumentException(
                        "expected db.table, such as public.orders or public.*, found " + Fault.quote(pattern.strip()));
            }
            patterns.add(new TableName(parts[0], parts[1]));
        }
        return new AllowedTables(patterns);
    }

    /** No pattern opens the bundle's own tables. */
    public void require(TableName table) {
        if (OwnTable.isNamed(table.name())
                || patterns.stream()
                        .noneMatch(pattern -> FilenameUtils.wildcardMatch(table.schema(), pattern.schema())
                                && FilenameUtils.wildcardMatch(table.name(), pattern.name()))) {
            throw new LoadFailure("The table " + Fault.quote(table.toString()) + " is not among the Allowed Tables");
        }
    }
}
