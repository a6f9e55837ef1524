package jsonload.reading.extract;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Leads the elements at given indexes to their targets, and skips the others. */
final class ArrayTarget implements Target {
    private static final int MAX_ROUTED_ELEMENTS = 1024;

    private final int[] indexes;
    private final Target[] targets;

    /** The map is sorted, so negative indexes come first. */
    ArrayTarget(TreeMap<Integer, Target> byIndex) {
        this.indexes = byIndex.keySet().stream().mapToInt(Integer::intValue).toArray();
        this.targets = byIndex.values().toArray(Target[]::new);
    }

    @Override
    public void read(RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        RowParser source = parser.token().isContainer() ? parser : JsonInString.open(parser);
        if (source != null && source.token() == TokenType.ARRAY) {
            readElements(source, slots, context);
        } else {
            parser.skipValue();
        }
    }

    private void readElements(RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        int next = 0;
        while (next < indexes.length && indexes[next] < 0) {
            next++;
        }
        int fromEnd = next;
        IntStream.Builder starts = fromEnd == 0 ? null : IntStream.builder();
        for (int index = 0; parser.next(); index++) {
            if (starts != null) {
                parser.spend(1);
                starts.add(parser.tokenStart());
            }
            if (next < indexes.length && indexes[next] == index) {
                targets[next++].read(parser, slots, context);
            } else {
                parser.skipValue();
            }
        }
        if (starts != null) {
            int[] places = starts.build().toArray();
            for (int i = 0; i < fromEnd; i++) {
                if (places.length + indexes[i] >= 0) {
                    targets[i].read(
                            parser.reread(places[places.length + indexes[i]], parser.position()), slots, context);
                }
            }
        }
    }

    @Override
    public void fill(@Nullable Object[] slots, @Nullable Object content) {
        for (Target target : targets) {
            target.fill(slots, content);
        }
    }

    @Override
    public Route route() {
        int count = indexes[indexes.length - 1] + 1;
        if (indexes[0] < 0 || indexes[indexes.length - 1] >= MAX_ROUTED_ELEMENTS) {
            return Target.super.route();
        }
        List<Route> first = new ArrayList<>(Collections.nCopies(count, Route.SKIP));
        for (int i = 0; i < indexes.length; i++) {
            first.set(indexes[i], targets[i].route());
        }
        return kind -> kind == TokenType.ARRAY ? new Route.Elements(first, Route.SKIP) : readingWhole();
    }
}
