package jsonload.planning.option;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import jsonload.model.name.KeyPath;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;

/**
 * An item of Child Tables.
 *
 * @param arrays the keys that lead to each array on the way: from the row, and then from an element of the array before
 */
public record ChildPath(String table, List<KeyPath> arrays) {
    private static final Pattern BETWEEN_ITEMS = Pattern.compile(",(?=[^=,]*=\\s*[$^])");
    private static final Pattern ITEM = Pattern.compile("(?s)\\s*([\"`]?)([^=\\s][^=]*?)\\1\\s*=(.*)");

    static List<ChildPath> parseList(String text) {
        List<ChildPath> items =
                BETWEEN_ITEMS.splitAsStream(text).map(ChildPath::parse).toList();
        Set<Object> seen = new HashSet<>();
        for (ChildPath item : items) {
            if (!seen.add(Spelling.fold(item.table)) || !seen.add(item.arrays)) {
                throw new IllegalArgumentException("each table and each array may be named once, and the item for "
                        + Fault.quote(item.table) + " repeats one");
            }
        }
        for (ChildPath item : items) {
            if (item.arrays.size() > 1 && !seen.contains(item.above())) {
                throw new IllegalArgumentException("the array for " + Fault.quote(item.table)
                        + " lies inside another, so name a table for that one too");
            }
        }
        return items;
    }

    private static ChildPath parse(String text) {
        Matcher item = ITEM.matcher(text);
        if (!item.matches()) {
            throw new IllegalArgumentException(
                    "expected items such as order_items = $.items, found " + Fault.quote(text.strip()));
        }
        JsonPath path = JsonPath.parse(item.group(3));
        List<KeyPath> arrays = new ArrayList<>();
        KeyPath key = null;
        for (Step step : path.fromDocument() ? List.<Step>of() : path.steps()) {
            if (step instanceof Step.Key(String name) && !name.contains(",")) {
                key = new KeyPath(key, name);
            } else if (step instanceof Step.Each && key != null) {
                arrays.add(key);
                key = null;
            } else {
                throw notKeys(path);
            }
        }
        arrays.addAll(key == null ? List.of() : List.of(key));
        if (arrays.isEmpty()) {
            throw notKeys(path);
        }
        return new ChildPath(item.group(2), List.copyOf(arrays));
    }

    private static IllegalArgumentException notKeys(JsonPath path) {
        return new IllegalArgumentException(
                path
                        + " must lead from the row through keys, with [*] for each array on the way; a comma and a table's name come before the next path");
    }

    /** The arrays that lead to the parent table. */
    public List<KeyPath> above() {
        return arrays.subList(0, arrays.size() - 1);
    }
}
