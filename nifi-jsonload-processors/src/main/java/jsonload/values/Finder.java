package jsonload.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import jsonload.json.RowParser;
import jsonload.path.Step;
import org.jspecify.annotations.Nullable;

/** Finds the text at one path. */
public final class Finder {
    private final Target target;
    private final int slotCount;

    public Finder(List<Step> steps, KeyRules rules) {
        PathTree tree = new PathTree(rules, true, 1);
        tree.add(steps, Set.of(), new Target.Slot(0, Span.DECODER));
        target = tree.build();
        slotCount = tree.slotCount();
    }

    /** Reads the value at the parser. Gives a Span, Reading.NULL, a Misfit, or null when the path finds nothing. */
    public @Nullable Object find(RowParser parser, Reading reading) {
        @Nullable Object[] slots = new Object[slotCount];
        target.read(parser, slots, reading);
        return slots[0];
    }

    /** Gives a target what {@link #find} gave. */
    public static void feed(
            @Nullable Object found, Target target, RowParser parser, @Nullable Object[] slots, Reading reading) {
        if (found instanceof Misfit misfit) {
            target.fill(slots, misfit);
        } else if (found != null) {
            target.read(textOf(found).open(parser), slots, reading);
        }
    }

    static Span textOf(Object found) {
        return found instanceof Span span ? span : new Span("null".getBytes(UTF_8), 0, "null".length());
    }
}
