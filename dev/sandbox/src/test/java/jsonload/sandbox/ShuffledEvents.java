package jsonload.sandbox;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Upserts and deletes with versions, some of them twice and all in a random order, and the table that they give when they are sorted. */
final class ShuffledEvents {
    static final String TABLE = "CREATE TABLE customers (id int PRIMARY KEY, v bigint, name text)";
    static final String QUERY = "SELECT id, v, name FROM customers ORDER BY id";

    final List<String> lines = new ArrayList<>();
    private final Map<Integer, List<String>> rows = new TreeMap<>();

    ShuffledEvents(int count) {
        Random random = new Random(1);
        for (int v = 0; v < count; v++) {
            int id = random.nextInt(count / 20);
            boolean deletes = random.nextInt(3) == 0;
            rows.put(id, deletes ? List.of() : List.of("" + id, "" + v, "n" + v));
            lines.addAll(Collections.nCopies(
                    random.nextInt(10) == 0 ? 2 : 1,
                    "{\"id\":%s,\"v\":%s,%s}"
                            .formatted(id, v, deletes ? "\"op\":\"d\"" : "\"name\":\"n" + v + "\",\"op\":\"u\"")));
        }
        Collections.shuffle(lines, random);
    }

    List<List<String>> table() {
        return rows.values().stream().filter(row -> !row.isEmpty()).toList();
    }
}
