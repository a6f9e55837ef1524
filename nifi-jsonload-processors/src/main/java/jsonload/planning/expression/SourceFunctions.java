package jsonload.planning.expression;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** The functions that tell where a row came from, as a reject would. */
final class SourceFunctions {
    private SourceFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        add(catalog, "source_line", ExprType.NUMBER, row -> BigDecimal.valueOf(row.line()));
        add(catalog, "source_row", ExprType.NUMBER, row -> BigDecimal.valueOf(row.number()));
        add(catalog, "source_member", ExprType.TEXT, RowText::member);
    }

    private static void add(
            FunctionCatalog catalog, String name, ExprType result, Function<RowText, @Nullable Object> part) {
        catalog.add(name, result, 0, 0, List.of(), (values, row) -> part.apply(row.source()));
    }
}
