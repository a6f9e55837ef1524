package jsonload.planning.plan;

import jsonload.model.fault.LoadFailure;
import jsonload.model.value.DecodeContext;
import jsonload.reading.extract.Finder;
import jsonload.reading.extract.Span;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.CurrentRow;
import org.jspecify.annotations.Nullable;

/** Carries what the ^ paths find onto each row. A document is searched once; each row decodes a value of its own. */
final class EnvelopeValues {
    private static final int MAX_REPETITION = 1000;

    private final RowPlan plan;
    private final CurrentRow scanner;
    private final Finder[] finders;
    private final @Nullable Object[] members;
    private final @Nullable Object[] found;

    /** How many more bytes may be copied into rows, beyond many times their own text. */
    private long allowance;

    EnvelopeValues(RowPlan plan, CurrentRow scanner, long allowance) {
        this.allowance = allowance;
        this.plan = plan;
        this.scanner = scanner;
        this.finders = plan.extraction().envelopePaths().stream()
                .map(path -> new Finder(path.rest(), plan.options().duplicates()))
                .toArray(Finder[]::new);
        this.members = new Object[finders.length];
        this.found = new Object[finders.length];
    }

    void feed(RowParser parser, int rowLength, @Nullable Object[] slots, DecodeContext context) {
        allowance += (long) MAX_REPETITION * rowLength;
        for (int i = 0; i < finders.length; i++) {
            Object member = scanner.envelopeMember(i);
            if (member != members[i]) {
                members[i] = member;
                found[i] = member instanceof byte[] bytes ? finders[i].findIn(bytes, parser, context) : member;
            }
            Finder.feed(found[i], plan.extraction().envelopeTargets().get(i), parser, slots, context);
            allowance -= found[i] instanceof Span span ? span.to() - span.from() : 0;
        }
        if (allowance < 0) {
            throw new LoadFailure(
                    "The ^ paths copy over %s times the rows' own text into them, which is more than Max Row Size in all. Point them at smaller values, or raise it"
                            .formatted(MAX_REPETITION));
        }
    }
}
