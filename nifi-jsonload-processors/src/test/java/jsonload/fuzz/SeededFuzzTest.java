package jsonload.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.testing.RandomJson;
import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;

/** The fuzz targets, on seeded input. */
class SeededFuzzTest {
    private final Random random = new Random(Long.getLong("seed", 1));

    private void feed(Consumer<byte[]> target, int trials, String first, String words) {
        String[] vocabulary = words.split("¦");
        for (int i = 0; i < trials; i++) {
            StringBuilder text =
                    new StringBuilder(first.isEmpty() ? "" : "" + first.charAt(random.nextInt(first.length())));
            random.ints(1 + random.nextInt(12), 0, vocabulary.length).forEach(word -> text.append(vocabulary[word]));
            org.junit.jupiter.api.Assertions.assertDoesNotThrow(
                    () -> target.accept(text.toString().getBytes(ISO_8859_1)), text.toString());
        }
    }

    @Test
    void rows() {
        String settings = IntStream.range(0, 256).mapToObj(Character::toString).collect(Collectors.joining());
        feed(
                RowsTarget::fuzzerTestOneInput,
                30_000,
                settings,
                Trial.json(
                        "{¦}¦[¦]¦,¦\n¦\n  ¦'a':¦'b':¦'data':¦{'a':¦{'data':[¦{'a':[{'b':¦1¦1.5e9¦null¦'x'¦'¦\\¦||¦/*¦*/¦//¦\u00ff¦{'a':1}¦{'a':1,'a':[2]}¦'[{}]'¦ "));
    }

    @Test
    void aLookAheadThatPassesTheFenceOfCutRows() {
        String text =
                "%{\"a\":[[\n[\n[[\n2[\n[x:\n`ta\":[\n2[\n[x:\nxt:[[\n[x:\n`ta\":[\n1[\n[x:\n`t:[\n:\nxx\\E]\\E]]]]]]";
        RowsTarget.fuzzerTestOneInput(text.getBytes(ISO_8859_1));
    }

    @Test
    void paths() {
        feed(SettingTargets.Paths::fuzzerTestOneInput, 3000, "$$^[", ".a¦.c¦.b¦[0]¦[-1]¦[*]¦.¦[¦]¦\"¦'¦$¦\\¦,");
    }

    @Test
    void expressions() {
        feed(
                SettingTargets.Expressions::fuzzerTestOneInput,
                3000,
                "",
                " a ¦ b ¦ c ¦ d ¦ 1 ¦'%Y'¦ null ¦(¦)¦,¦+¦-¦*¦/¦=¦<¦ not ¦ and ¦ is ¦ in ¦ like ¦ between ¦ case ¦ when ¦ then ¦ end ¦cast(¦ as int)¦round(¦year(¦date_format(");
    }

    @Test
    void types() {
        feed(
                SettingTargets.Types::fuzzerTestOneInput,
                3000,
                "",
                "a ¦d ¦int ¦decimal¦date ¦json ¦(¦)¦,¦5¦ not ¦ null ¦`");
    }

    @Test
    void recordsEqualTheTreeModelInEveryLayout() {
        for (int i = 0; i < 3000; i++) {
            RandomJson.Arrangement layout = RandomJson.ARRANGEMENTS.get(i % RandomJson.ARRANGEMENTS.size());
            List<ObjectNode> rows = Stream.generate(() -> RandomJson.object(random, 3))
                    .limit(1 + random.nextInt(5))
                    .toList();
            RowsTarget.assertSameRows(
                    rows,
                    Trial.of(
                            layout.join(rows.stream().map(layout::render).toList()),
                            layout.property(),
                            "Fuzzy Parse=" + random.nextBoolean()));
        }
    }
}
