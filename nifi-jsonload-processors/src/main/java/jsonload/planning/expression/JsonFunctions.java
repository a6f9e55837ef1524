package jsonload.planning.expression;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jsonload.model.fault.Misfit;
import jsonload.model.value.JsonFragment;
import jsonload.reading.extract.Finder;
import jsonload.reading.extract.JsonInString;
import jsonload.reading.extract.Span;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.path.JsonPath;
import org.jspecify.annotations.Nullable;

/** Functions on JSON, which may be a nested value or text. */
final class JsonFunctions {
    private static final List<ExprType> TEXTS = List.of(ExprType.TEXT);

    private interface Body {
        @Nullable
        Object apply(RowParser found);
    }

    private JsonFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        atPath(
                catalog,
                "get_json_string",
                ExprType.TEXT,
                2,
                found -> found.token() == TokenType.NULL ? null : unquoted(found));
        atPath(catalog, "get_json_int", ExprType.NUMBER, 2, found -> whole(found, Integer.SIZE));
        atPath(catalog, "get_json_bigint", ExprType.NUMBER, 2, found -> whole(found, Long.SIZE));
        atPath(catalog, "get_json_double", ExprType.NUMBER, 2, JsonFunctions::number);
        atPath(catalog, "json_length", ExprType.NUMBER, 1, found -> BigDecimal.valueOf(length(found)));
        catalog.addLazy("json_extract", ExprType.ANY, 2, FunctionCatalog.MANY, TEXTS, nodes -> {
            List<Function<String, Finder>> finders = Stream.generate(JsonFunctions::finders)
                    .limit(nodes.length - 1)
                    .toList();
            return FunctionCatalog.passingNull(nodes, (values, row) -> extract(values, finders, row));
        });
        catalog.add("json_unquote", ExprType.TEXT, 1, 1, TEXTS, (values, row) -> {
            String text = Casts.text(values[0]);
            return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"") ? unquoted(open(text, row)) : text;
        });
    }

    private static Function<String, Finder> finders() {
        return FunctionCatalog.keepingLast(path -> {
            try {
                JsonPath parsed = JsonPath.parseForRow(path);
                if (!parsed.fromDocument()) {
                    return new Finder(parsed.steps(), DuplicateKeys.REJECT);
                }
            } catch (IllegalArgumentException e) {
                throw new Uncomputable(String.valueOf(e.getMessage()));
            }
            throw Uncomputable.expected("a path that starts with $", path);
        });
    }

    private static void atPath(FunctionCatalog catalog, String name, ExprType result, int least, Body body) {
        catalog.addLazy(name, result, least, 2, TEXTS, nodes -> {
            Function<String, Finder> finders = finders();
            return FunctionCatalog.passingNull(nodes, (values, row) -> {
                RowParser found = find(values[0], finders.apply(values.length > 1 ? Casts.text(values[1]) : "$"), row);
                return found == null ? null : body.apply(found);
            });
        });
    }

    private static RowParser open(String json, Evaluation row) {
        row.spend(json.length());
        RowParser value = JsonInString.openValue(json, row.parser());
        if (value == null) {
            throw Uncomputable.expected("one JSON value", json);
        }
        return value;
    }

    private static @Nullable RowParser find(Object json, Finder finder, Evaluation row) {
        String text = Casts.text(json);
        Object found = text.isEmpty() ? null : finder.find(open(text, row), row.context);
        if (found instanceof Misfit misfit) {
            throw new Uncomputable(misfit.reason());
        }
        return found instanceof Span span ? span.open(row.parser()) : null;
    }

    private static @Nullable Object extract(Object[] values, List<Function<String, Finder>> finders, Evaluation row) {
        List<String> parts = new ArrayList<>();
        for (int i = 1; i < values.length; i++) {
            RowParser found = find(values[0], finders.get(i - 1).apply(Casts.text(values[i])), row);
            if (found != null) {
                parts.add(checked(JsonText.of(found)));
            }
        }
        return parts.isEmpty()
                ? null
                : new JsonFragment(values.length == 2 ? parts.getFirst() : "[" + String.join(",", parts) + "]");
    }

    /** The elements of an array that are not null, or null for any other value. */
    static @Nullable List<Object> elementsOf(Object value, Evaluation row) {
        if (!(value instanceof JsonFragment(String text)) || !text.startsWith("[")) {
            return null;
        }
        List<Object> elements = new ArrayList<>();
        for (RowParser array = open(text, row); array.next(); ) {
            if (array.token() != TokenType.NULL) {
                elements.add(unquoted(array));
            }
        }
        return elements;
    }

    private static String unquoted(RowParser value) {
        return checked(value.token() == TokenType.STRING ? value.text() : JsonText.of(value));
    }

    private static String checked(@Nullable String text) {
        if (text == null) {
            throw new Uncomputable(Misfit.LONE_SURROGATE.reason());
        }
        return text;
    }

    private static @Nullable BigDecimal number(RowParser value) {
        return value.token() == TokenType.NULL
                ? null
                : Casts.operand(
                        value.token().isBoolean() ? (Object) (value.token() == TokenType.TRUE) : unquoted(value));
    }

    private static @Nullable BigDecimal whole(RowParser value, int bits) {
        BigDecimal number = number(value);
        if (number != null
                && (number.stripTrailingZeros().scale() > 0
                        || number.toBigInteger().bitLength() >= bits)) {
            throw Uncomputable.expected("a whole number of " + bits + " bits", number);
        }
        return number == null ? null : new BigDecimal(number.toBigInteger());
    }

    private static int length(RowParser value) {
        int length = value.token().isContainer() ? 0 : 1;
        for (boolean open = length == 0; open && value.next(); length++) {
            value.skipValue();
        }
        return length;
    }
}
