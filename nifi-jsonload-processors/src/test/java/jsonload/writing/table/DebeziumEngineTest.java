package jsonload.writing.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.format.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.testing.ScratchDatabase;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;

/** Debezium itself, at its defaults, reads random changes from PostgreSQL. The mirror must then equal the source. */
class DebeziumEngineTest extends TableTest {
    private static final String END = "the end of the changes";

    /** A type, and an expression for a random value of it. */
    private static final List<List<String>> COLUMNS = Stream.of(
                    "smallint | (random() * 60000 - 30000)::int",
                    "bigint | (random() * 9e18)::bigint",
                    "boolean | random() < 0.5",
                    "numeric(12,3) | (random() - 0.5) * 1e9",
                    // Debezium drops the trailing zeros of a decimal whose scale varies.
                    "numeric | trim_scale(round((random() - 0.5)::numeric * 10::numeric ^ (random() * 30)::int, (random() * 20)::int))",
                    "real | random()",
                    "double precision | (ARRAY[random() * 1e300, random(), 'NaN', '-Infinity']::float8[])[1 + floor(random() * 4)]",
                    "text | (ARRAY['é\"\\' || md5(random()::text), '2020-01-01', '007', ''])[1 + floor(random() * 4)]",
                    "text | (SELECT string_agg(md5(random()::text), '') FROM generate_series(1, 200))",
                    "bytea | decode(md5(random()::text), 'hex')",
                    "uuid | md5(random()::text)::uuid",
                    "date | date '1970-01-01' + (random() * 200000 - 100000)::int",
                    "time | time '00:00' + random() * interval '23 hours'",
                    "time(3) | time '00:00' + random() * interval '23 hours'",
                    "timestamp | timestamp '1900-01-01' + random() * interval '70000 days'",
                    "timestamp(3) | timestamp '1900-01-01' + random() * interval '70000 days'",
                    "timestamptz | timestamptz '1950-01-01' + random() * interval '70000 days'",
                    "interval | random() * interval '20 hours'",
                    "jsonb | (ARRAY[jsonb_build_object('a', jsonb_build_array(random(), null)), '[1]', '\"text\"', '1.50'])[1 + floor(random() * 4)]",
                    "bit(11) | (random() * 2047)::int::bit(11)",
                    "inet | ('10.0.0.' || (random() * 200)::int || '/8')::inet")
            .map(column -> List.of(column.split(" \\| ", 2)))
            .toList();

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

    @Test
    void aMirrorEqualsItsSource() throws Exception {
        open(
                ScratchDatabase.Kind.POSTGRES,
                "DROP SCHEMA IF EXISTS shop CASCADE; DROP PUBLICATION IF EXISTS dbz_publication; CREATE SCHEMA shop");
        int first = COLUMNS.size() - 3;
        for (String table : List.of("a", "b")) {
            database.execute("CREATE TABLE shop." + table + " (id int PRIMARY KEY"
                    + IntStream.range(0, first)
                            .mapToObj(i -> ", c" + i + " " + COLUMNS.get(i).getFirst())
                            .collect(Collectors.joining())
                    + ")");
        }
        Random random = new Random(22);
        change(random, first, 20, false);
        List<String> texts = new ArrayList<>();
        try (ExecutorService thread = Executors.newSingleThreadExecutor();
                DebeziumEngine<ChangeEvent<String, String>> engine = engine()) {
            thread.execute(engine);
            texts.add(next());
            change(random, first, 150, true);
            for (int i = first; i < COLUMNS.size(); i++) {
                database.execute("ALTER TABLE shop.a ADD c%1$s %2$s; ALTER TABLE shop.b ADD c%1$s %2$s"
                        .formatted(i, COLUMNS.get(i).getFirst()));
            }
            database.execute("TRUNCATE shop.b");
            change(random, COLUMNS.size(), 150, true);
            database.execute("INSERT INTO shop.a (id, c7) VALUES (-1, '" + END + "')");
            while (!texts.getLast().contains(END)) {
                texts.add(next());
            }
        }
        TestRunner runner = runner(
                "Source Format=debezium",
                "Operation=upsert",
                "Key Columns=id",
                "Table Changes=extend",
                "Table From Row=^.source.table",
                "Allowed Tables=a, b");
        texts.forEach(runner::enqueue);
        while (!runner.isQueueEmpty()) {
            runner.run();
        }
        runner.assertAllFlowFilesTransferred("success", texts.size());
        for (String table : List.of("a", "b")) {
            String rows = "SELECT id"
                    + IntStream.range(0, COLUMNS.size())
                            .mapToObj(i ->
                                    ", c" + i + (COLUMNS.get(i).getFirst().equals("real") ? "::real" : "") + "::text")
                            .collect(Collectors.joining())
                    + " FROM %s." + table + " ORDER BY id";
            assertTrue(Integer.parseInt(database.query("SELECT count(*) FROM " + table)) > 5);
            assertEquals(database.query(rows.formatted("shop")), database.query(rows.formatted("public")));
        }
    }

    private String next() throws InterruptedException {
        String event = events.poll(1, TimeUnit.MINUTES);
        assertNotNull(event, "Debezium has sent nothing for a minute");
        return event;
    }

    /** An update sets few columns, so that Debezium leaves the long text out. */
    private void change(Random random, int width, int count, boolean deletes) throws Exception {
        for (int i = 0; i < count; i++) {
            String table = "shop." + (random.nextBoolean() ? "a" : "b");
            int id = random.nextInt(30);
            List<Integer> columns = IntStream.range(0, width)
                    .filter(column -> random.nextInt(5) > 0)
                    .boxed()
                    .toList();
            int column = random.nextInt(width);
            database.execute("SELECT setseed(" + random.nextDouble() + "); "
                    + (deletes && random.nextInt(6) == 0
                            ? "DELETE FROM " + table + " WHERE id = " + id
                            : "INSERT INTO %s (id%s) VALUES (%s%s) ON CONFLICT (id) DO UPDATE SET c%5$s = excluded.c%5$s"
                                    .formatted(
                                            table,
                                            columns.stream()
                                                    .map(each -> ", c" + each)
                                                    .collect(Collectors.joining()),
                                            id,
                                            columns.stream()
                                                    .map(each -> ", "
                                                            + COLUMNS.get(each).getLast())
                                                    .collect(Collectors.joining()),
                                            column)));
        }
    }

    private DebeziumEngine<ChangeEvent<String, String>> engine() {
        URI server = URI.create(database.url.substring("jdbc:".length()));
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "name",
                "test",
                "topic.prefix",
                "test",
                "connector.class",
                "io.debezium.connector.postgresql.PostgresConnector",
                "offset.storage",
                "org.apache.kafka.connect.storage.MemoryOffsetBackingStore",
                "plugin.name",
                "pgoutput",
                "slot.drop.on.stop",
                "true",
                "schema.include.list",
                "shop",
                "publication.autocreate.mode",
                "filtered",
                "skipped.operations",
                "none"));
        settings.putAll(Map.of(
                "database.hostname",
                server.getHost(),
                "database.port",
                "" + server.getPort(),
                "database.dbname",
                server.getPath().substring(1),
                "database.user",
                "nifi"));
        return DebeziumEngine.create(Json.class)
                .using(settings)
                .notifying(event -> events.add(Objects.toString(event.value(), "")))
                .build();
    }
}
