package jsonload.reading.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.MemberKey;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** Rows that are arrays. The names of their elements come from the plan, or from a header. */
final class ArrayRows implements Conversion {
    private static final int MAX_ELEMENTS = 10_000;

    private final Header header;
    private Positions positions;
    private final List<MemberKey> keys = new ArrayList<>();
    private byte[] bytes = {};
    private int[] ranges = new int[32];
    private int length;
    private TokenType type = TokenType.NULL;
    private boolean isHeader;

    ArrayRows(Positions positions, Header header) {
        this.positions = positions;
        this.header = header;
    }

    @Override
    public void read(RowParser parser) {
        type = parser.token();
        bytes = parser.bytes();
        length = 0;
        if (type != TokenType.ARRAY) {
            return;
        }
        for (; parser.next(); length++) {
            int at = 2 * Math.min(length, MAX_ELEMENTS);
            ranges = at < ranges.length ? ranges : Arrays.copyOf(ranges, 2 * at);
            ranges[at] = parser.tokenStart();
            ranges[at + 1] = parser.skipValue();
        }
    }

    @Override
    public @Nullable Fault accept() {
        isHeader = header.takeCurrentRow(
                bytes, ranges[0], length == 0 ? ranges[0] : ranges[2 * Math.min(length - 1, MAX_ELEMENTS) + 1]);
        Positions named = header.positions(positions);
        if (named == null) {
            return header.missing();
        } else if (named != positions) {
            positions = named;
            keys.clear();
        }
        int most = positions.open() ? MAX_ELEMENTS : Math.min(positions.names().size(), MAX_ELEMENTS);
        if (type != TokenType.ARRAY) {
            return new Fault(Fault.Kind.SHAPE, "expected an array as the row, found " + type.describe());
        }
        return length > most
                ? new Fault(
                        Fault.Kind.SHAPE,
                        "the row has %s elements, and there are only %s columns for them".formatted(length, most))
                : null;
    }

    @Override
    public void skipDamaged(Fault damage) {
        header.skipDamaged(damage);
    }

    @Override
    public int count() {
        return isHeader ? 0 : 1;
    }

    @Override
    public void writeMembers(int index, JsonOutput object) {
        while (keys.size() < length) {
            keys.add(new MemberKey(positions.nameOf(keys.size())));
        }
        for (int i = 0; i < length; i++) {
            keys.get(i).writeTo(object).raw(bytes, ranges[2 * i], ranges[2 * i + 1]);
        }
    }

    @Override
    public RowText textOf(int index, RowText row) {
        return header.addTo(row);
    }
}
