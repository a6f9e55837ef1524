package jsonload.reading.layout;

import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MemberKey;
import jsonload.reading.json.RowParser;

/** Any value is a row, with one column. */
final class ValueRows implements Conversion {
    private static final MemberKey VALUE = new MemberKey(ConvertingScanner.VALUE);

    private byte[] bytes = {};
    private int from;
    private int to;

    @Override
    public void read(RowParser parser) {
        bytes = parser.bytes();
        from = parser.tokenStart();
        to = parser.end();
    }

    @Override
    public void writeMembers(int index, JsonOutput object) {
        VALUE.writeTo(object).raw(bytes, from, to);
    }
}
