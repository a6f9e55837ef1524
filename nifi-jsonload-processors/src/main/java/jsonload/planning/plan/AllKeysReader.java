package jsonload.planning.plan;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.reading.extract.Target;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows whose keys are all columns.
 *
 * @param targets each of these goes through the row once, for the columns, operands and paths that the options name
 */
record AllKeysReader(JsonValueReader values, List<Target> targets) implements RowReader {
    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        row.start();
        if (parser.token() != TokenType.OBJECT) {
            return ARRAY_ROW;
        }
        Object read = values.read(parser);
        if (!(read instanceof JsonContainer members)) {
            return ((Misfit) read).toFault();
        }
        row.members = members;
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).read(members.open(parser), row.slots, row.context);
        }
        return null;
    }
}
