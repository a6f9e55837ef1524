package jsonload.writing.table;

import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RejectListener;
import org.jspecify.annotations.Nullable;

/** One input to load, with what belongs to it alone. The label is null for none. */
public record TableInput(
        Content content, Limits limits, @Nullable Label label, RejectListener rejects) {}
