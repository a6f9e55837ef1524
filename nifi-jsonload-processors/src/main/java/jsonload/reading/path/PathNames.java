package jsonload.reading.path;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the columns of paths that nothing else names. */
public final class PathNames {
    private PathNames() {}

    public static List<String> of(List<JsonPath> paths) {
        Map<String, Long> uses =
                paths.stream().collect(Collectors.groupingBy(PathNames::shortName, Collectors.counting()));
        Set<String> names = new LinkedHashSet<>();
        for (JsonPath path : paths) {
            String wanted = uses.getOrDefault(shortName(path), 0L) > 1 ? longName(path) : shortName(path);
            String name = wanted;
            for (int repeat = 2; !names.add(name); repeat++) {
                name = wanted + "_" + repeat;
            }
        }
        return List.copyOf(names);
    }

    private static String shortName(JsonPath path) {
        String key = path.lastKey();
        return key == null ? longName(path) : key;
    }

    private static String longName(JsonPath path) {
        if (path.steps().isEmpty()) {
            return "json";
        }
        String joined = path.steps().stream().map(PathNames::word).collect(Collectors.joining("_"));
        return path.steps().getFirst() instanceof Step.Key ? joined : "c" + joined;
    }

    private static String word(Step step) {
        return switch (step) {
            case Step.Key key -> key.name();
            case Step.Index index -> Integer.toString(index.index()).replace("-", "last");
            case Step.Each each -> "all";
            case Step.Members members -> "";
        };
    }
}
