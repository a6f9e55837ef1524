package jsonload.nifi;

import jsonload.lines.JsonLines;
import jsonload.lines.JsonLinesLoader;
import jsonload.record.RecordLoader;
import jsonload.record.Records;

/** The two forms in which a component gives the same rows: as records, and as JSON Lines. */
record Loaders<R extends Records.Source>(R records, JsonLines.Source lines) {
    static Loaders<RecordLoader> of(RecordLoader records) {
        return new Loaders<>(records, new JsonLinesLoader(records.plan(), records.givenColumns()));
    }
}
