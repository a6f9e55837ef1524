package jsonload.reading.layout;

import jsonload.model.fault.Fault;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.Router;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import org.jspecify.annotations.Nullable;

/** Rows that are objects already, and only get members in front. */
final class ObjectRows implements Conversion {
    private final Router checker = Router.checking();
    private byte[] bytes = {};
    private int from;
    private int to;
    private boolean isObject;
    private boolean isEmpty;

    @Override
    public void read(RowParser parser) {
        isObject = parser.token() == TokenType.OBJECT;
        bytes = parser.bytes();
        from = parser.tokenStart();
        to = parser.end();

        // The first byte is tested before parser.next(), because that call would force a routed row to be tokenized.
        isEmpty = !(isObject && bytes[from + 1] == '"') && !parser.next();
        checker.learnUnlessRouted(parser);
    }

    @Override
    public @Nullable Fault accept() {
        return isObject
                ? null
                : new Fault(
                        Fault.Kind.SHAPE,
                        "expected an object as the row, found an array; Row Layout = arrays reads those");
    }

    @Override
    public void writeMembers(int index, JsonOutput object) {
        if (!isEmpty) {
            object.put(',').raw(bytes, from + 1, to - 1);
        }
    }
}
