package jsonload.nifi;

import jsonload.writing.lines.JsonLines;
import jsonload.writing.lines.JsonLinesLoader;
import jsonload.writing.record.RecordLoader;
import jsonload.writing.record.Records;

/** The two forms in which a component gives the same rows: as records, and as JSON Lines. */
record Loaders<R extends Records.Source>(R records, JsonLines.Source lines) {
    static Loaders<RecordLoader> of(RecordLoader records) {
        return new Loaders<>(records, new JsonLinesLoader(records.plan(), records.givenColumns()));
    }
}
