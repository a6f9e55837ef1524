package jsonload.nifi;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jsonload.planning.load.RowCounts;
import jsonload.writing.split.Piece;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;

/** The attributes that tell what became of a FlowFile's rows. */
final class Attributes {
    static final String TOTAL = "jsonload.rows.total";
    static final String LOADED = "jsonload.rows.loaded";
    static final String REJECTED = "jsonload.rows.rejected";
    static final String FILTERED = "jsonload.rows.filtered";
    static final String SKIPPED = "jsonload.rows.skipped";
    static final String CHILDREN = "jsonload.rows.children";
    static final String BYTES = "jsonload.input.bytes";
    static final String NULLED = "jsonload.values.nulled";
    static final String TRUNCATED = "jsonload.truncated";
    static final String UNMATCHED = "jsonload.columns.unmatched";
    static final String IGNORED = "jsonload.keys.ignored";
    static final String CHANGES = "jsonload.table.changes";
    static final String ERRORS = "jsonload.errors";
    static final String ERROR_MESSAGE = "record.error.message";
    static final String RECORD_COUNT = "record.count";

    /** These three are read only in a verification request. They hold a sample as text, the first bytes of a file in Base64, and a flag that asks for the preview page's JSON. */
    static final String SAMPLE = "jsonload.sample";

    static final String STORED_SAMPLE = "jsonload.sample.base64";
    static final String PREVIEW = "jsonload.preview";

    private static final Set<String> OF_AN_EARLIER_TRY =
            Set.of(SKIPPED, CHILDREN, NULLED, TRUNCATED, UNMATCHED, IGNORED, CHANGES, ERRORS, ERROR_MESSAGE);

    private Attributes() {}

    static Map<String, String> of(RowCounts counts) {
        Map<String, String> attributes = new HashMap<>();
        attributes.put(TOTAL, Long.toString(counts.total()));
        attributes.put(LOADED, Long.toString(counts.loaded()));
        attributes.put(REJECTED, Long.toString(counts.rejected()));
        attributes.put(FILTERED, Long.toString(counts.filtered()));
        if (counts.skipped() > 0) {
            attributes.put(SKIPPED, Long.toString(counts.skipped()));
        }
        if (counts.children() != null) {
            attributes.put(CHILDREN, counts.children().toString());
        }
        if (counts.nulled() > 0) {
            attributes.put(NULLED, Long.toString(counts.nulled()));
        }
        if (counts.isTruncated()) {
            attributes.put(TRUNCATED, "true");
        }
        return attributes;
    }

    /** Sets attributes, after removing those of an earlier attempt. The attributes from SplitJsonRows are removed too, unless {@code staysPiece} is set, as it is for a FlowFile that may be tried again. */
    static FlowFile put(ProcessSession session, FlowFile flowFile, Map<String, String> attributes, boolean staysPiece) {
        Set<String> stale = new HashSet<>();
        for (String name : flowFile.getAttributes().keySet()) {
            if (OF_AN_EARLIER_TRY.contains(name) || (!staysPiece && name.startsWith(Piece.PREFIX))) {
                stale.add(name);
            }
        }
        return session.putAllAttributes(
                stale.isEmpty() ? flowFile : session.removeAllAttributes(flowFile, stale), attributes);
    }
}
