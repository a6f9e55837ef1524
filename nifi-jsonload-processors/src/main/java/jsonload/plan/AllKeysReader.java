package jsonload.plan;

import java.util.List;
import jsonload.extract.ObjectTarget;
import jsonload.extract.Target;
import jsonload.fault.Fault;
import jsonload.fault.Misfit;
import jsonload.json.JsonContainer;
import jsonload.json.JsonValueReader;
import jsonload.json.RowParser;
import jsonload.json.TokenType;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows whose keys are all columns.
 *
 * @param keys feeds the columns and operands that the options name
 * @param rereading each of these reads the row once more, for paths and leaves
 */
record AllKeysReader(JsonValueReader values, @Nullable ObjectTarget keys, List<Target> rereading) implements RowReader {
    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        if (parser.token() != TokenType.OBJECT) {
            parser.skipValue();
            return ARRAY_ROW;
        }
        int start = parser.tokenStart();
        Object read = values.read(parser);
        if (read instanceof Misfit misfit) {
            return misfit.toFault();
        }
        row.members = (JsonContainer) read;
        if (keys != null) {
            keys.takeExact(row.members, parser, row.slots, row.context);
        }
        for (int i = 0; i < rereading.size(); i++) {
            rereading.get(i).read(parser.reread(start, parser.position()), row.slots, row.context);
        }
        return null;
    }
}
