package jsonload.reading.extract;

import java.util.List;
import jsonload.model.fault.Misfit;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.path.Step;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** A {@code [*]} step: gathers what the rest of the path finds in each element, and passes that on as one array. */
final class EachTarget implements Target {
    private final Finder finder;

    /** A later [*] gives arrays, which join this one. */
    private final boolean flattens;

    private final Target target;

    EachTarget(List<Step> rest, DuplicateKeys duplicates, Target target) {
        this.finder = new Finder(rest, duplicates);
        this.flattens = rest.contains(new Step.Each());
        this.target = target;
    }

    @Override
    public void read(RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        RowParser source = parser.token().isContainer() ? parser : JsonInString.open(parser);
        if (source == null) {
            return;
        }
        JsonOutput array = new JsonOutput().put('[');
        Misfit misfit = null;
        if (source.token() == TokenType.OBJECT) {
            misfit = append(source, array, context);
        } else {
            while (source.next()) {
                misfit = ObjectUtils.firstNonNull(append(source, array, context), misfit);
            }
        }
        Finder.feed(
                misfit != null ? misfit : new Span(array.put(']').toBytes(), 0, array.size()),
                target,
                parser,
                slots,
                context);
    }

    /** An element that lacks the rest of the path gives null, so that the arrays of two paths line up. */
    private @Nullable Misfit append(RowParser element, JsonOutput array, DecodeContext context) {
        Object found = finder.find(element, context);
        int trim = flattens ? 1 : 0;
        if (found instanceof Span span && span.to() - span.from() > 2 * trim) {
            array.separate().raw(span.bytes(), span.from() + trim, span.to() - trim);
        } else if (found == null && !flattens) {
            array.separate().string(null);
        }
        return found instanceof Misfit misfit ? misfit : null;
    }

    @Override
    public void fill(@Nullable Object[] slots, @Nullable Object content) {
        target.fill(slots, content);
    }
}
