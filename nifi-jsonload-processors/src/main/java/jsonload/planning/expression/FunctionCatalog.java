package jsonload.planning.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Every operator and function that exists. Nothing else can be called. */
final class FunctionCatalog {
    static final int MANY = Integer.MAX_VALUE;

    /** Each entry is a function's name, followed by Doris's aliases for it. */
    private static final List<String> ALIASES = List.of(
            "substr mid",
            "lower lcase",
            "upper ucase",
            "length octet_length",
            "char_length character_length",
            "left strleft",
            "right strright",
            "ifnull nvl",
            "pow power fpow dpow",
            "ceil ceiling dceil",
            "floor dfloor",
            "round dround",
            "day dayofmonth",
            "date_add adddate days_add",
            "date_sub subdate days_sub",
            "json_extract jsonb_extract",
            "get_json_string json_extract_string jsonb_extract_string",
            "get_json_int json_extract_int jsonb_extract_int",
            "get_json_bigint json_extract_bigint jsonb_extract_bigint",
            "get_json_double json_extract_double jsonb_extract_double");

    private static final FunctionCatalog ALL = new FunctionCatalog();

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Map<String, Entry> byAnyName = new TreeMap<>();

    /** The last of the parameters stands for all further ones. */
    record Entry(ExprType result, int least, int most, List<ExprType> parameters, Function<Node[], Node> builder) {}

    /** Computes from arguments of which none is null. */
    interface Body {
        @Nullable
        Object apply(Object[] arguments, Evaluation row);
    }

    private FunctionCatalog() {
        Arithmetic.addTo(this);
        Conditions.addTo(this);
        TextFunctions.addTo(this);
        SearchFunctions.addTo(this);
        CodeFunctions.addTo(this);
        JsonFunctions.addTo(this);
        TimeFunctions.addTo(this);
        TimeArithmetic.addTo(this);
        SourceFunctions.addTo(this);
        for (String line : ALIASES) {
            List<String> names = List.of(StringUtils.split(line));
            names.forEach(name -> byAnyName.put(name, requireNonNull(entries.get(names.getFirst()))));
        }
        byAnyName.putAll(entries);
    }

    /** Adds a function that decides for itself which arguments to compute and what null means. */
    void addLazy(
            String name,
            ExprType result,
            int least,
            int most,
            List<ExprType> parameters,
            Function<Node[], Node> builder) {
        entries.put(name, new Entry(result, least, most, parameters, builder));
    }

    /** Adds a function that gives null when an argument is null. */
    void add(String name, ExprType result, int least, int most, List<ExprType> parameters, Body body) {
        addLazy(name, result, least, most, parameters, nodes -> passingNull(nodes, body));
    }

    static Node passingNull(Node[] nodes, Body body) {
        return row -> {
            Object[] arguments = new Object[nodes.length];
            for (int i = 0; i < nodes.length; i++) {
                Object argument = nodes[i].compute(row);
                if (argument == null) {
                    return null;
                }
                arguments[i] = argument;
            }
            return body.apply(arguments, row);
        };
    }

    /** A pattern or a path is nearly always the same, so what was compiled from the last one is kept. */
    static <T> Function<String, T> keepingLast(Function<String, T> compiler) {
        AtomicReference<Map.@Nullable Entry<String, T>> last = new AtomicReference<>();
        return text -> {
            Map.Entry<String, T> known = last.get();
            if (known == null || !known.getKey().equals(text)) {
                known = Map.entry(text, compiler.apply(text));
                last.set(known);
            }
            return known.getValue();
        };
    }

    /** Without the aliases. */
    static List<String> functionNames() {
        return callable(ALL.entries);
    }

    /** Operators are spelt in capitals or signs, so that no call by name reaches them. */
    private static List<String> callable(Map<String, Entry> entries) {
        return entries.keySet().stream()
                .filter(name -> name.matches("[a-z_0-9]+"))
                .toList();
    }

    static Entry of(Expr.Call call) {
        Entry entry = ALL.byAnyName.get(call.function());
        if (entry == null) {
            throw Token.error(
                    "there is no function " + Fault.quote(call.function())
                            + Spelling.suggest(call.function(), callable(ALL.byAnyName)),
                    call.position());
        }
        int count = call.arguments().size();
        if (count < entry.least || count > entry.most) {
            String wanted = entry.least
                    + (entry.most == MANY ? " or more" : entry.most > entry.least ? " to " + entry.most : "");
            throw Token.error(
                    "%s takes %s arguments, not %s".formatted(call.function(), wanted, count), call.position());
        }
        return entry;
    }
}
