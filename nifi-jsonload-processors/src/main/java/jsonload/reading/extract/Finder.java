package jsonload.reading.extract;

import java.util.List;
import java.util.Set;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.SlotLayout;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.MalformedJson;
import jsonload.reading.json.RowParser;
import jsonload.reading.path.Step;
import org.jspecify.annotations.Nullable;

/** Finds the text at one path. */
public final class Finder {
    private final Target target;
    private final int slotCount;

    public Finder(List<Step> steps, DuplicateKeys duplicates) {
        SlotLayout layout = new SlotLayout(1);
        PathTree tree = new PathTree(duplicates, layout);
        tree.add(steps, Set.of(), new Target.Slot(0, Span.READER));
        target = tree.build();
        slotCount = layout.size();
    }

    /** Reads the value at the parser. Gives a Span, a Misfit, or null when the path finds nothing. */
    public @Nullable Object find(RowParser parser, DecodeContext context) {
        @Nullable Object[] slots = new Object[slotCount];
        target.read(parser, slots, context);
        return slots[0];
    }

    /** The same, in text that may not be JSON. */
    public @Nullable Object findIn(byte[] text, RowParser parser, DecodeContext context) {
        try {
            return find(parser.openNested(text, 0, text.length), context);
        } catch (MalformedJson e) {
            return new Misfit(Fault.Kind.SYNTAX, "the text that its path reads is not valid JSON");
        }
    }

    /** Gives a target what {@link #find} gave. */
    public static void feed(
            @Nullable Object found, Target target, RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        if (found instanceof Misfit misfit) {
            target.fill(slots, misfit);
        } else if (found instanceof Span span) {
            target.read(span.open(parser), slots, context);
        }
    }
}
