package jsonload.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs Jazzer on each target in turn. A finding is saved beside its corpus, under target/. */
public final class Campaign {
    private static final int DEFAULT_SECONDS = 600;

    /** Each seed starts the corpus. */
    private record Target(String name, String className, List<String> seeds) {}

    private static final List<Target> TARGETS = List.of(
            new Target(
                    "rows",
                    "RowsTarget",
                    List.of(
                            "\0{\"a\":1.5,\"b\":[{\"c\":\"é\\u00e9\"},null]}\n[{\"a\":true}]",
                            "\4{\"data\":[{\"a\":1},\n {\"a\":2}],\"b\":\"x\"}",
                            "\45{\"a\":[{\"b\":[{\"a\":1}]}],\"b\":2}",
                            "\103/*c*/{a:'1',b:\"2026-03-09T10:00:00Z\",}",
                            "\4{\"data\":[\n  {\"a\":[\n[WARN] x\n  {\"a\":2},\0\0\0\0{}\n{\"data\":[\n  a\":1}],\"b\":2}\n]}",
                            "\10{\n \"k\":{\"a\":1},\n \"l\":[{\"a\":2}]\n}",
                            "\12[[1,\"a\"],[2]]\n[3]",
                            "\13{\"a\":[1,2],\"b\":[3,4]}{\"a\":{\"0\":1}}",
                            "\15I {\"a\":1}\nx")),
            new Target(
                    "fast-path",
                    "FastPathTarget",
                    List.of(
                            "\0\0{\"a\":1.5,\"b\":[{\"c\":\"é北\\u00e9\\n\"},null]}\n{\"a\": -2e3, \"b\":[true]}\n{\"b\":[],\"a\":0}",
                            "\4\3{\"b\":\"x\",\"data\":[{\"a\":[{\"b\":1}]},\n {\"a\":2,\"a\":3}]}",
                            "\3\6{a:'1',b:{\"c\":None},}{\"a\":\"\\ud83d\\ude00\"}",
                            "\6\4{\"k\":{\"b\":\"2026-03-09T10:00:00Z\"},\"l\":{\"a\":2}}",
                            "\10\12{\"a\":[1,2],\"b\":[{},\"x\"]}")),
            new Target("paths", "SettingTargets$Paths", List.of("[\"$.c[*].b\",\"^.a\",\"$['a'][-1]\"]", "$.\"c\"[0]")),
            new Target(
                    "expressions",
                    "SettingTargets$Expressions",
                    List.of(
                            "case when a between 1 and 2 then cast(b as decimal(5,2)) else -a % 2 end is not null",
                            "date_format(str_to_date(d, '%Y-%m-%d %T'), '%j') in (1, 'x') or b not like '%x_'",
                            "if(a > 0, round(a / 3, 2), substr(concat_ws(b, a, d), -2))",
                            "get_json_string(b, '$.a') regexp split_part(lpad(b, a, 'x'), 'x', 2) or date_add(d, interval pow($.a, 2) day)",
                            "year(from_unixtime(unix_timestamp(d) * a))")),
            new Target(
                    "types",
                    "SettingTargets$Types",
                    List.of("a BIGINT NOT NULL, `b` DECIMAL(10,2), c JSON, d TIMESTAMP")));

    private Campaign() {}

    /** The arguments are the seconds for each target, and the names of the targets if not all. */
    public static void main(String[] arguments) throws Exception {
        int seconds = arguments.length == 0 ? DEFAULT_SECONDS : Integer.parseInt(arguments[0]);
        List<String> names = Stream.of(arguments).skip(1).toList();
        List<Target> chosen = TARGETS.stream()
                .filter(target -> names.isEmpty() || names.contains(target.name))
                .toList();
        boolean clean = !chosen.isEmpty();
        if (!clean) {
            System.err.println(
                    "The targets are " + TARGETS.stream().map(Target::name).toList());
        }
        for (Target target : chosen) {
            clean &= run(target, seconds);
        }
        System.exit(clean ? 0 : 1);
    }

    private static boolean run(Target target, int seconds) throws Exception {
        Path folder = Path.of(Campaign.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .resolveSibling(target.name);
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (int i = 0; i < target.seeds.size(); i++) {
            Files.writeString(corpus.resolve("seed" + i), target.seeds.get(i));
        }
        Path log = folder.resolve("jazzer.log");
        System.out.printf("Fuzzing %s for %s seconds; see %s%n", target.name, seconds, log);
        int status = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=jsonload.fuzz." + target.className,
                        "--instrumentation_includes=jsonload.**",
                        "-max_total_time=" + seconds,
                        "-timeout=10",
                        "-max_len=1024",
                        "corpus")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        Files.readAllLines(log, ISO_8859_1).stream()
                .filter(line ->
                        line.matches("Done \\d+ runs.*|== Java Exception.*|.*ERROR: libFuzzer.*|.*Test unit written.*"))
                .forEach(System.out::println);
        return status == 0;
    }
}
