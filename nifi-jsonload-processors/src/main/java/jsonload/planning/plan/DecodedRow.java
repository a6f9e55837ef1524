package jsonload.planning.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jsonload.model.value.DecodeContext;
import jsonload.reading.json.JsonContainer;
import org.jspecify.annotations.Nullable;

/** What has been read of the current row. One instance serves every row of a pass. */
final class DecodedRow {
    final DecodeContext context;

    /** The first few keys that no column took, over all the rows so far. */
    final Set<String> ignoredKeys = new LinkedHashSet<>(0);

    @Nullable
    Object[] slots = {};

    @Nullable
    JsonContainer members;

    List<NewKey> newKeys = List.of();
    Map<String, @Nullable Object> unknown = Map.of();

    DecodedRow(DecodeContext context) {
        this.context = context;
    }
}
