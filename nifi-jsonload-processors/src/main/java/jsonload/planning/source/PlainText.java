package jsonload.planning.source;

import java.util.HashMap;
import java.util.Map;
import jsonload.model.source.Mark;
import jsonload.reading.json.JsonOutput;

/** A plain row as it is written out, with the places of the values that have a {@link Mark}. */
final class PlainText extends JsonOutput {
    private final Map<Integer, Mark> marks = new HashMap<>();

    /** Marks the value that is written next. */
    PlainText mark(Mark mark) {
        marks.put(size(), mark);
        return this;
    }

    Mark markAt(int offset) {
        return marks.isEmpty() ? Mark.NONE : marks.getOrDefault(offset, Mark.NONE);
    }

    @Override
    public PlainText separate() {
        super.separate();
        return this;
    }

    @Override
    public PlainText clear() {
        super.clear();
        if (!marks.isEmpty()) {
            marks.clear();
        }
        return this;
    }
}
