package jsonload.table;

import jsonload.load.Content;
import jsonload.load.Limits;
import jsonload.load.RejectListener;
import org.jspecify.annotations.Nullable;

/** One input to load, with what belongs to it alone. The label is null for none. */
public record TableInput(
        Content content, Limits limits, @Nullable Label label, RejectListener rejects) {}
