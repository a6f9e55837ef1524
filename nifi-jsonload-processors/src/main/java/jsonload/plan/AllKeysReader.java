package jsonload.plan;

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
 * @param operands reads the row once more, for the paths in expressions that start with a key
 * @param rest does the same for the other paths
 */
record AllKeysReader(
        JsonValueReader values,
        @Nullable ObjectTarget keys,
        @Nullable Target operands,
        @Nullable Target rest) implements RowReader {
    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        if (parser.token() != TokenType.START_OBJECT) {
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
        if (operands != null) {
            operands.read(parser.reread(start, parser.position()), row.slots, row.context);
        }
        if (rest != null) {
            rest.read(parser.reread(start, parser.position()), row.slots, row.context);
        }
        return null;
    }
}
