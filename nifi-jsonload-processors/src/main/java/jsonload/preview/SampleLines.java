package jsonload.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import jsonload.planning.option.InputFormat;
import jsonload.reading.input.Padded;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.layout.Outline;
import jsonload.reading.path.Step;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lays a sample out in short lines. It leaves out most of a long list, but no bad row. */
final class SampleLines {
    private static final int LINE_BYTES = 110;
    private static final int SHOWN_BYTES = 300;
    private static final int SHOWN_ELEMENTS = 12;
    private static final int SHOWN_MEMBERS = 100;
    private static final int SHOWN_RAW_LINES = 12;

    /** After so many lines, only the way to each bad row is shown. */
    private static final int MAX_LINES = 600;

    /** A value, or text that is none. */
    private record Item(@Nullable Outline value, int start, int end) {}

    private final byte[] text;
    private final SampleClicks clicks;
    private final NavigableSet<Integer> badStarts = new TreeSet<>();

    /** The end of each row that is no JSON, by its start. */
    private final Map<Integer, Integer> damaged = new HashMap<>();

    private final List<SampleLine> lines = new ArrayList<>();
    private int counted;
    private int lineNumber;
    private int lastNumber;

    private SampleLines(byte[] text, SampleClicks clicks, int firstLine) {
        this.text = text;
        this.clicks = clicks;
        this.lineNumber = firstLine;
    }

    static List<SampleLine> of(Sample sample, InputFormat format, List<BadRow> badRows, SampleClicks clicks) {
        SampleLines layout =
                new SampleLines(sample.text(), clicks, (int) format.origin().line());
        // A number stands in for each damaged row, so that the rows after it can be read.
        byte[] readable = Padded.copyOf(sample.text(), sample.text().length);
        for (BadRow row : badRows) {
            layout.badStarts.add(row.start());
            if (row.isDamaged() && row.start() >= 0 && row.start() < row.end() && row.end() <= sample.text().length) {
                layout.damaged.put(row.start(), row.end());
                Arrays.fill(readable, row.start(), row.end(), (byte) ' ');
                readable[row.start()] = '0';
            }
        }
        layout.writeAll(layout.documents(readable, format.layout().syntax()), null, List.of(), 0);
        return layout.lines;
    }

    private List<Item> documents(byte[] readable, Syntax syntax) {
        List<Item> items = new ArrayList<>();
        try (RowParser parser = syntax.newParser()) {
            for (int at = skipSpace(0); at < text.length; at = skipSpace(items.getLast().end)) {
                Outline value = readable[at] == '{' || readable[at] == '['
                        ? Outline.read(parser, readable, at, text.length, Syntax.MAX_DEPTH)
                        : null;
                // Only the last value may be cut off. One that is damaged would hide all that follows it.
                items.add(
                        value != null && (value.isWhole() || value.isCutOff())
                                ? new Item(value, at, value.end())
                                : new Item(null, at, damaged.getOrDefault(at, endOfLine(at))));
            }
        }
        return items;
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < text.length && text[at] >= 0 && text[at] <= ' ') {
            at++;
        }
        return at;
    }

    private int endOfLine(int from) {
        int end = ArrayUtils.indexOf(text, (byte) '\n', from);
        return end < 0 ? text.length : end;
    }

    /** The parent is null for the documents. */
    private void writeAll(List<Item> items, @Nullable Outline parent, List<Step> path, int depth) {
        int limit = parent != null && parent.type() == TokenType.OBJECT ? SHOWN_MEMBERS : SHOWN_ELEMENTS;
        int hidden = 0;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            if ((i >= limit || lines.size() >= MAX_LINES) && !hasBadRow(item.start, item.end)) {
                hidden++;
                continue;
            }
            writeGap(hidden, depth);
            hidden = 0;
            if (item.value == null) {
                writeRaw(item, depth);
            } else {
                write(item.value, parent, parent == null ? path : Step.append(path, stepTo(parent, i)), depth);
            }
            if (parent != null && i < items.size() - 1) {
                lines.getLast().add(SampleLine.Kind.SIGN, ",", null);
            }
        }
        writeGap(hidden, depth);
    }

    private static Step stepTo(Outline parent, int index) {
        return parent.type() == TokenType.OBJECT
                ? new Step.Key(parent.children().get(index).key())
                : new Step.Index(index);
    }

    private boolean hasBadRow(int from, int to) {
        return from < to && !badStarts.subSet(from, to).isEmpty();
    }

    private void writeGap(int hidden, int depth) {
        if (hidden > 0) {
            lines.add(new SampleLine(
                    0, depth, -1, List.of(new SampleLine.Part(SampleLine.Kind.NOTE, "… " + hidden + " more", null))));
        }
    }

    private void writeRaw(Item item, int depth) {
        int at = item.start;
        for (int count = 0; at < item.end && count < SHOWN_RAW_LINES; count++) {
            int end = Math.min(endOfLine(at), item.end);
            startLine(at, depth).add(SampleLine.Kind.RAW, textOf(at, end), null);
            at = end + 1;
        }
        if (at < item.end) {
            lines.getLast().add(SampleLine.Kind.NOTE, " …", null);
        }
    }

    private void write(Outline value, @Nullable Outline parent, List<Step> path, int depth) {
        SampleLine line = startLine(value.start(), depth);
        if (!value.type().isContainer()
                || (value.isWhole() && value.length() <= LINE_BYTES && !hasBadRow(value.start() + 1, value.end()))) {
            writeInLine(value, parent, path, line);
            return;
        }
        writeStart(value, parent, path, line);
        writeAll(
                value.children().stream()
                        .map(child -> damaged.containsKey(child.start())
                                ? new Item(null, child.start(), damaged.get(child.start()))
                                : new Item(child, child.start(), child.end()))
                        .toList(),
                value,
                path,
                depth + 1);
        if (value.isWhole()) {
            startLine(value.end() - 1, depth).add(SampleLine.Kind.SIGN, textOf(value.end() - 1, value.end()), null);
        }
    }

    private void writeInLine(Outline value, @Nullable Outline parent, List<Step> path, SampleLine line) {
        writeStart(value, parent, path, line);
        for (int i = 0; i < value.children().size(); i++) {
            if (i > 0) {
                line.add(SampleLine.Kind.SIGN, ", ", null);
            }
            writeInLine(value.children().get(i), value, Step.append(path, stepTo(value, i)), line);
        }
        if (value.type().isContainer()) {
            line.add(SampleLine.Kind.SIGN, textOf(value.end() - 1, value.end()), null);
        }
    }

    /** Writes the key, and then a scalar or an opening bracket. An array's key and its bracket form one clickable part, since the bracket alone is hard to click. */
    private void writeStart(Outline value, @Nullable Outline parent, List<Step> path, SampleLine line) {
        String key = parent != null && parent.type() == TokenType.OBJECT
                ? new JsonOutput().string(StringUtils.abbreviate(value.key(), SHOWN_BYTES)) + ": "
                : "";
        if (value.type() == TokenType.ARRAY) {
            line.add(
                    SampleLine.Kind.KEY,
                    key + "[",
                    clicks.onArray(value, path, parent == null || key.isEmpty() ? List.of() : parent.children()));
            return;
        } else if (!key.isEmpty()) {
            line.add(SampleLine.Kind.KEY, key, null);
        }
        if (value.type() == TokenType.OBJECT) {
            line.add(SampleLine.Kind.SIGN, "{", null);
        } else {
            line.add(
                    value.type() == TokenType.STRING ? SampleLine.Kind.STRING : SampleLine.Kind.LITERAL,
                    textOf(value.start(), value.end()),
                    clicks.onValue(path));
        }
    }

    private SampleLine startLine(int start, int depth) {
        for (; counted < start; counted++) {
            lineNumber += text[counted] == '\n' ? 1 : 0;
        }
        lines.add(new SampleLine(lineNumber == lastNumber ? 0 : lineNumber, depth, start, new ArrayList<>()));
        lastNumber = lineNumber;
        return lines.getLast();
    }

    private String textOf(int from, int to) {
        return new String(text, from, Math.min(to - from, SHOWN_BYTES), UTF_8).stripTrailing()
                + (to - from > SHOWN_BYTES ? "…" : "");
    }
}
