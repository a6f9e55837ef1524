package jsonload.writing.split;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Input;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.reading.rows.Origin;
import jsonload.reading.rows.Row;
import jsonload.reading.rows.RowLayout;
import jsonload.reading.rows.TextScanner;

/** Finds where to cut an input. It decodes no value, and leaves bad rows inside the pieces. */
public final class Splitter {
    public static final Option<Long> SPLIT_SIZE =
            new Option<>("Split Size", "64 MB", text -> Options.size(text, 1L << 40));
    public static final Option<Long> ROWS_PER_SPLIT =
            new Option<>("Rows Per Split", null, text -> Options.count(text, 1, Long.MAX_VALUE));

    private Splitter() {}

    public static List<Piece> cut(Input input, Map<String, String> texts) {
        long maxBytes = SPLIT_SIZE.get(texts);
        long maxRows = ROWS_PER_SPLIT.find(texts).orElse(Long.MAX_VALUE);
        InputFormat format = input.format();
        if (format.header() != null
                || format.layout().isKeyed()
                || format.layout().rows() == RowLayout.COLUMNS) {
            throw new LoadFailure(
                    "Rows with a Header, under a .* step or in columns need text outside themselves, so pieces would not load like the whole");
        }
        if (!(input.scan() instanceof TextScanner scanner)) {
            throw new LoadFailure("An archive cannot be cut into pieces. Unpack it first, with UnpackContent");
        }
        Row row = scanner.row();
        List<Piece> pieces = new ArrayList<>();
        Origin origin = input.format().origin();
        long from = 0;
        long to = 0;
        long rows = 0;
        boolean truncated = false;
        while (scanner.next()) {
            Fault damage = row.damage();
            if (damage != null && row.isOutsideRows()) {
                throw new LoadFailure("The text around the rows is damaged at line %s, offset %s: %s"
                        .formatted(row.line(), row.offset(), damage.reason()));
            }
            if (row.cutBefore() >= 0 && (rows == 0 || rows >= maxRows || row.cutAfter() - from > maxBytes)) {
                if (rows > 0) {
                    pieces.add(new Piece(from, to, rows, origin.withContinues(true)));
                }
                origin = scanner.originOfCut();
                from = row.cutBefore();
                rows = 0;
            }
            to = row.cutAfter();
            rows++;
            truncated = damage != null && damage.kind() == Fault.Kind.TRUNCATED;
        }
        if (rows > 0) {
            pieces.add(new Piece(from, to, rows, origin.withContinues(!truncated)));
        }
        return pieces;
    }
}
