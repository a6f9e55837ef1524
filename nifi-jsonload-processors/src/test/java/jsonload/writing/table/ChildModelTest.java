package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random changes to rows with children give what applying each row alone would, whichever of them the database refuses. */
class ChildModelTest extends TableTest {
    private final Random random = new Random(Long.getLong("seed", 1));

    /** An item, and its taxes. The tables refuse a 0 in either. */
    private record Item(int qty, List<Integer> taxes) {
        boolean isRefused() {
            return qty == 0 || taxes.contains(0);
        }

        @Override
        public String toString() {
            return "{'qty':" + qty + ",'taxes':" + taxes + "}";
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = ALL)
    void rowsWithChildren(ScratchDatabase.Kind kind) throws Exception {
        for (int round = 0; round < 8; round++) {
            if (database != null) {
                database.closeConnections();
            }
            String foreignKey = round % 4 < 2 ? "" : ", FOREIGN KEY (t_id) REFERENCES t (id)";
            open(
                    kind,
                    "CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n <> 0)); CREATE TABLE items (t_id INT, _index INT, qty INT CHECK (qty <> 0), PRIMARY KEY (t_id, _index)"
                            + foreignKey
                            + "); CREATE TABLE taxes (t_id INT, _index INT, _index2 INT, rate INT CHECK (rate <> 0)"
                            + foreignKey + ")");
            boolean upserts = round % 2 == 1;
            TestRunner runner = runner(
                    "Child Tables=items = $.items, taxes = $.items[*].taxes",
                    "When No Row Is Good=reject",
                    "Operation=" + (upserts ? "upsert" : "insert"),
                    "Delete When=" + (upserts ? "op = 'd'" : " "));
            Map<Integer, List<Item>> model = new TreeMap<>();
            int keys = List.of(20, 3000, 1_000_000).get(round % 3);
            for (int file = 0; file < 2; file++) {
                loadFile(runner, model, upserts, keys, 1 + random.nextInt(400));
            }

            StringJoiner items = new StringJoiner(" ");
            StringJoiner taxes = new StringJoiner(" ");
            model.forEach((id, own) -> {
                for (int i = 0; i < own.size(); i++) {
                    items.add(id + "|" + i + "|" + own.get(i).qty);
                    for (int j = 0; j < own.get(i).taxes.size(); j++) {
                        taxes.add(
                                id + "|" + i + "|" + j + "|" + own.get(i).taxes.get(j));
                    }
                }
            });
            assertRows(
                    model.keySet().stream().map(String::valueOf).collect(Collectors.joining(" ")),
                    "SELECT id FROM t ORDER BY 1");
            assertRows(items.toString(), "SELECT * FROM items ORDER BY 1, 2");
            assertRows(taxes.toString(), "SELECT * FROM taxes ORDER BY 1, 2, 3");
        }
    }

    private void loadFile(TestRunner runner, Map<Integer, List<Item>> model, boolean upserts, int keys, int count)
            throws IOException {
        int rarity = random.nextBoolean() ? 30 : 1500;
        StringBuilder input = new StringBuilder();
        StringBuilder expected = new StringBuilder("success");
        int children = 0;
        for (int row = 1; row <= count; row++) {
            int id = random.nextInt(keys);
            int n = random.nextInt(rarity);
            List<Item> items = random.nextInt(5) == 0
                    ? null
                    : Stream.generate(() -> new Item(
                                    random.nextInt(rarity),
                                    random.ints(random.nextInt(3), 0, rarity)
                                            .boxed()
                                            .toList()))
                            .limit(random.nextInt(4))
                            .toList();
            if (upserts && random.nextInt(8) == 0) {
                input.append("{'op':'d','id':" + id + "}\n");
                model.remove(id);
                continue;
            }
            input.append("{'id':" + id + ",'n':" + n + (items == null ? "" : ",'items':" + items) + "}\n");
            if (n == 0
                    || (items != null && items.stream().anyMatch(Item::isRefused))
                    || (!upserts && model.containsKey(id))) {
                expected.append(" " + row + ":database");
            } else {
                model.put(id, items != null ? items : model.getOrDefault(id, List.of()));
                children += items == null
                        ? 0
                        : items.stream().mapToInt(item -> 1 + item.taxes.size()).sum();
            }
        }
        assertEquals(
                "" + children,
                check(expected.toString(), runner, input.toString())
                        .attributes()
                        .get("jsonload.rows.children"));
    }
}
