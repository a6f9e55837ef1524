package jsonload.planning.plan;

import java.util.List;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.planning.decode.PlainValues;
import jsonload.reading.extract.ObjectTarget;
import jsonload.reading.extract.Target;
import jsonload.reading.extract.UnknownMember;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the source fields take of a row, and passes the rest.
 *
 * @param keys reads a row that is an object
 * @param rest reads a row whole or by index
 * @param operands reads the row once more, for paths in expressions that are read apart
 * @param unknown null when the other keys are ignored
 * @param returnsUnknown whether a caller may ask for the other keys as they are
 */
record SourcesReader(
        ObjectTarget keys,
        @Nullable Target rest,
        @Nullable ObjectTarget operands,
        @Nullable UnknownKeyHandler unknown,
        boolean returnsUnknown)
        implements RowReader {
    @Override
    public @Nullable Fault read(RowParser parser, DecodedRow row) {
        int start = parser.tokenStart();
        boolean isObject = parser.token() == TokenType.OBJECT;
        boolean returns = returnsUnknown && row.context.keepsUnknownKeys();
        List<UnknownMember> others = List.of();
        if (isObject) {
            others = row.readMembers(keys, parser, returns || unknown != null);
        } else if (rest == null) {
            return ARRAY_ROW;
        } else {
            row.start();
        }
        if (rest != null) {
            rest.read(isObject ? parser.reread(start, parser.end()) : parser, row.slots, row.context);
        }
        if (operands != null) {
            operands.read(parser.reread(start, parser.end()), row.slots, row.context);
        }
        row.newKeys = List.of();
        row.unknown = returns ? PlainValues.of(others, parser) : Map.of();
        return unknown == null || others.isEmpty() ? null : unknown.take(others, parser, row);
    }
}
