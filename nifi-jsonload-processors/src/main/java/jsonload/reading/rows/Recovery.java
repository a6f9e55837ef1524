package jsonload.reading.rows;

import java.util.Objects;
import jsonload.reading.input.Window;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.path.Step;
import jsonload.reading.rows.Extent.Ending;
import jsonload.reading.rows.Skimmer.Mark;
import org.jspecify.annotations.Nullable;

/**
 * Makes every guess about damaged text: whether a row that parsed is whole, where a bad one ends, and where a new document
 * starts. It needs only bytes and frames, and moves no cursor. The rules are those of docs/bad-rows.md.
 */
final class Recovery {
    private static final int CHEAP_OVERSHOOT = 64;
    private static final int MAX_OVERLAPPING_OVERSHOOTS = 3;

    /** How far a bad row's brackets are followed past a line that looks like the next row. */
    private static final int MAX_UNINDENTED_ROW = 256 * 1024;

    private static final int MAX_UNINDENTED_DEPTH = 16;

    private final Lookahead text;
    private final LineSigns signs;
    private final RowTails tails;
    private long searched;
    private long overshotTo;
    private int overshoots;
    private long fence;
    private int fenceIndent;
    private long documentSkimmedTo;
    private @Nullable Boolean documentCloses;

    Recovery(Lookahead text) {
        this.text = text;
        this.signs = new LineSigns(text);
        this.tails = new RowTails(text, signs);
    }

    /**
     * How far a row may be read. A cut row can look sound for megabytes. Once the same text has been read in vain several
     * times, the rows in it must end where their indentation says, which keeps the time linear.
     */
    long fence(long start, Frame sequence) {
        if (!setsFences(start)) {
            return Long.MAX_VALUE;
        }
        int indent = text.lines.indentAt(start);
        if (start >= fence || indent != fenceIndent) {
            fenceIndent = indent;
            long next = text.skipBlanks(byIndent(start, indent, 0, sequence).end());
            fence = !text.byLine && Lookahead.isCloser(text.at(next)) ? next + 1 : next;
        }
        return fence;
    }

    boolean setsFences(long start) {
        return overshoots >= MAX_OVERLAPPING_OVERSHOOTS && start < overshotTo;
    }

    /** Whether a row's brackets are still open at its fence. Seeing that costs a fraction of the parser's exception. */
    boolean isCutAt(long start, long rowFence) {
        Skimmer skimmer = new Skimmer(text, start, rowFence, "");
        return !skimmer.closeAll() && skimmer.offset() >= rowFence && !skimmer.inString() && !signs.isTag(start);
    }

    /** Whether a bracket opens a log line. */
    boolean isForeignLine(long start) {
        return signs.isTag(start);
    }

    /** Whether a word such as true or null stands here. */
    boolean isScalarWord(long start) {
        return signs.isScalarWord(start);
    }

    /** Whether what follows a bracket shows that the row should have gone on. */
    boolean closedTooEarly(long start, long end, Frame sequence) {
        return tails.closedTooEarly(start, end, sequence);
    }

    /** Whether a value of several lines is a cut row, which parsed only by taking the later rows and the envelope's closers. */
    boolean swallowedRows(long start, long end, Frame sequence) {
        if (!sequence.isBracketed() || text.byLine) {
            return false;
        }
        int next = text.at(end) == ',' ? ',' : text.at(text.skipBlanks(end));
        boolean goesOn = next == ',' || next == sequence.closer() || (next == Window.END && text.origin.continues());
        if (goesOn && !text.endsShallower(start, end, sequence.elementIndent())) {
            return false;
        }
        int indent = text.lines.indentAt(start);
        // Closers that start a line left of the row, or several of them under its start, are the envelope's.
        boolean tookOthers = !goesOn
                && text.endsShallower(
                        start, end, indent + (end - 2 > start && Lookahead.isCloser(text.at(end - 2)) ? 1 : 0));
        for (long line = text.nextLine(start); line < end && !tookOthers; line = text.nextLine(line)) {
            tookOthers = text.indentOf(line) <= indent && signs.startsRow(text.skipSpaces(line), sequence);
        }
        return tookOthers && !Objects.requireNonNullElse(documentCloses(end, sequence), goesOn);
    }

    /** Whether the brackets that are open at an offset all close. Null when that lies too far ahead. */
    private @Nullable Boolean documentCloses(long offset, Frame sequence) {
        if (offset >= documentSkimmedTo) {
            Skimmer skimmer = new Skimmer(text, offset, Long.MAX_VALUE, sequence.closersInside(sequence.input()));
            boolean closes = skimmer.closeAll();
            int stop = text.at(skimmer.offset());
            documentCloses = stop == Lookahead.TOO_FAR || (stop == Window.END && text.origin.continues())
                    ? null
                    : Boolean.valueOf(closes);
            documentSkimmedTo = skimmer.offset();
        }
        return documentCloses;
    }

    /**
     * Whether a line inside an array starts a new document, because the last one was cut and then appended to. Sound JSON
     * never passes, since there a comma or a closer follows every element.
     */
    boolean startsAnotherDocument(long start, int indent, boolean afterCut, Frame sequence) {
        if (indent > sequence.input().documentIndent()
                || !looksLikeDocument(start, afterCut || indent < sequence.rowIndent(), sequence)) {
            return false;
        } else if (sequence.kind == Frame.Kind.MEMBERS
                || (afterCut && indent != sequence.rowIndent() && sequence.count() > 1)) {
            return true;
        }
        Skimmer skimmer = new Skimmer(text, start, fence(start, sequence), "");
        if (!skimmer.closeAll()) {
            noteOvershoot(start, skimmer.offset(), start);
            return afterCut
                    || indent < sequence.rowIndent()
                    || (sequence.rowIndent() < 0 && opensLikeDocument(start, sequence));
        }
        int next = text.at(text.skipBlanks(skimmer.after()));
        return next != ',' && next != ']' && !(next == Window.END && text.origin.continues());
    }

    /** Tells a new document that is cut off from a cut row that also has the root's key, by comparing their first keys. It is used when no row has started a line, so that indentation cannot tell. */
    private boolean opensLikeDocument(long start, Frame sequence) {
        String own = signs.openingAt(start);
        String row = signs.openingAt(sequence.firstElementStart());
        String document = signs.openingAt(sequence.input().memberStart());
        return !row.isEmpty() && !own.equals(row) && (own.equals(document) || text.at(start) == '[');
    }

    private boolean looksLikeDocument(long start, boolean suspect, Frame sequence) {
        Frame outermost = sequence;
        while (outermost.depth > 1) {
            outermost = outermost.outer();
        }
        if (outermost.closer() == ']') {
            return signs.opensArrayOfRows(start);
        } else if (text.at(start) != '{' || sequence.kind == Frame.Kind.MEMBERS) {
            return text.at(start) == '{';
        }
        if (!(text.layout.root().steps().getFirst() instanceof Step.Key(String rootKey))) {
            return suspect && sequence.rowIndent() > 0;
        }
        byte[] quoted = new JsonOutput().string(rootKey).toBytes();
        if (!suspect && !text.lineMayHold(start, quoted)) {
            return false;
        }
        Skimmer skimmer = new Skimmer(text, start, start + MAX_UNINDENTED_ROW, "");
        for (Mark mark = skimmer.next();
                mark != Mark.END && mark != Mark.STRAY_CLOSER && skimmer.depth() > 0;
                mark = skimmer.next()) {
            if (mark == Mark.LINE_BREAK && (skimmer.inString() || text.at(skimmer.after()) == '{')) {
                return false;
            } else if (mark == Mark.COLON
                    && skimmer.depth() == 1
                    && text.standsBefore(start, skimmer.offset(), quoted)) {
                int value = text.at(text.skipBlanks(skimmer.after()));
                return text.layout.root().steps().size() > 1 ? Lookahead.isOpener(value) : value == '[';
            }
        }
        return false;
    }

    /** Where the bad element that starts at an offset ends. The parser gave up on it at {@code reach}. */
    Extent endOfRow(long start, long reach, Frame sequence) {
        searched = reach;
        boolean opens = Lookahead.isOpener(text.at(start)) && !signs.isTag(start);
        if (sequence.rowIndent() < 0 && (sequence.elementStartsLine() || !sequence.isBracketed())) {
            sequence.assumeRowIndent(opens ? text.lines.indentAt(start) : signs.rowIndent(start, sequence));
        }
        Extent extent = opens
                ? endOfBrackets(start, "", text.lines.indentAt(start), sequence)
                : endOfLooseText(start, sequence);
        noteOvershoot(start, searched, extent.resume());
        return extent;
    }

    /** Where a row ends that {@link #swallowedRows}. */
    Extent endOfCutRow(long start, long reach, Frame sequence) {
        Extent extent = withoutComma(start, byIndent(start, text.lines.indentAt(start), 0, sequence), sequence);
        noteOvershoot(start, reach, extent.resume());
        return extent;
    }

    private void noteOvershoot(long start, long reach, long resume) {
        if (reach > resume + CHEAP_OVERSHOOT) {
            // One that starts right where the last ended belongs to the same run of cut rows.
            overshoots = start < overshotTo + CHEAP_OVERSHOOT ? overshoots + 1 : 1;
            overshotTo = overshoots > MAX_OVERLAPPING_OVERSHOOTS && start < overshotTo
                    ? overshotTo
                    : Math.max(overshotTo, reach);
        }
    }

    /** Where text ends that has these closers still to come, outermost first, beside those of its own brackets. */
    Extent endOfBrackets(long start, String closers, int indent, Frame sequence) {
        long paired = pair(start, closers, indent, sequence);
        if (paired >= 0) {
            return Extent.whole(paired);
        }
        long unindented = closers.isEmpty() && !text.byLine ? signs.endOfUnindented(start, indent) : -1;
        if (unindented >= 0) {
            return Extent.whole(unindented);
        }
        int closer = closers.isEmpty() ? Lookahead.closerOf(text.at(start)) : closers.charAt(0);
        return withoutComma(start, byIndent(start, indent, closer, sequence), sequence);
    }

    private Extent endOfLooseText(long start, Frame sequence) {
        long commas = start;
        while (text.at(commas) == ',') {
            commas++;
        }
        if (commas > start && (sequence.isBracketed() || signs.isRowOrLineEnd(text.skipSpaces(commas)))) {
            return Extent.whole(commas);
        }
        long end = sequence.isBracketed() ? endOfElement(start, sequence) : -1;
        if (end > start) {
            return Extent.whole(end);
        } else if (sequence.isBracketed() && !sequence.elementStartsLine()) {
            return withoutComma(start, byIndent(start, text.lines.indentAt(start), 0, sequence), sequence);
        }

        if (!signs.isPieceOfRow(start)) {
            return Extent.whole(endOfForeignLines(start, sequence));
        }
        Extent piece = byIndent(start, sequence.rowIndent(), sequence.kind == Frame.Kind.MEMBERS ? 0 : '}', sequence);
        return sequence.isBracketed() && piece.ending() != Ending.WHOLE
                ? withoutComma(start, piece, sequence)
                : Extent.whole(piece.end());
    }

    /** The end of loose text that stands in a container like one more element, or -1. */
    private long endOfElement(long start, Frame sequence) {
        long end = signs.endOfWord(start, sequence);
        if (!sequence.elementStartsLine()) {
            return end >= 0 ? end : endAtComma(start, sequence);
        }
        long next = end < 0 ? start : text.skipSeparator(end);
        boolean element = end >= 0
                && !text.endsLine(text.skipSpaces(end))
                && (signs.isRowOrLineEnd(next)
                        || text.at(next) == sequence.closer()
                        || text.isQuote(text.at(next))
                        || text.layout.anyValue());
        return element ? end : -1;
    }

    private long endAtComma(long start, Frame sequence) {
        Skimmer skimmer = new Skimmer(text, start, fence(start, sequence), "");
        for (Mark mark = skimmer.next(); mark != Mark.END && mark != Mark.LINE_BREAK; mark = skimmer.next()) {
            searched = Math.max(searched, skimmer.offset());
            boolean parts =
                    mark == Mark.COMMA || (mark == Mark.STRAY_CLOSER && text.at(skimmer.offset()) == sequence.closer());
            if (parts && skimmer.depth() == 0 && !closedTooEarly(start, skimmer.offset(), sequence)) {
                return rowOrEndFollows(skimmer.offset(), sequence) ? skimmer.offset() : -1;
            }
        }
        return -1;
    }

    /** A foreign line takes along the deeper lines of a stack trace, but never one that starts a row. */
    private long endOfForeignLines(long start, Frame sequence) {
        int indent = text.lines.indentAt(start);
        for (long end = endOfLine(start); ; ) {
            long line = text.nextTextLine(end);
            long first = text.skipSpaces(line);
            boolean ends = text.byLine
                    || text.at(end) == 0
                    || text.at(first) < 0
                    || text.indentOf(line) <= Math.max(indent, sequence.rowIndent());
            if (ends
                    || signs.startsRow(first, sequence)
                    || text.at(first) == sequence.closer()
                    || text.layout.anyValue()) {
                return end;
            }
            end = endOfLine(first);
        }
    }

    /** The offset where brackets and quotes have paired up and something sound follows, or -1. */
    private long pair(long start, String closers, int indent, Frame sequence) {
        Skimmer skimmer = new Skimmer(text, start, fence(start, sequence), closers);
        long firstRowLine = -1;
        for (Mark mark = skimmer.next(); mark != Mark.END && mark != Mark.STRAY_CLOSER; mark = skimmer.next()) {
            searched = Math.max(searched, skimmer.offset());
            if ((mark == Mark.NUL && signs.isHole(skimmer.offset()))
                    || (firstRowLine >= 0 && skimmer.depth() > MAX_UNINDENTED_DEPTH)) {
                return -1;
            } else if (mark == Mark.LINE_BREAK) {
                long first = text.skipSpaces(skimmer.after());
                int deeper = text.indentOf(skimmer.after()) - indent;
                boolean rowLine = (deeper <= 0 || text.byLine) && signs.startsRow(first, sequence);
                firstRowLine = rowLine && firstRowLine < 0 ? first : firstRowLine;
                boolean stops = text.byLine
                        ? rowLine || !(skimmer.inString() && text.layout.lines().custom)
                        : rowLine
                                ? deeper < 0 || !skimmer.awaitsValue() || first - firstRowLine > MAX_UNINDENTED_ROW
                                : deeper < 0 && text.at(first) == sequence.closer() && !skimmer.inString();
                if (stops) {
                    return -1;
                }
            } else if (mark == Mark.CLOSER && skimmer.depth() == 0) {
                long end = skimmer.after();
                if (!closedTooEarly(start, end, sequence)) {
                    return rowOrEndFollows(end, sequence) && !(firstRowLine >= 0 && swallowedRows(start, end, sequence))
                            ? end
                            : -1;
                }
                skimmer.reopen();
            }
        }
        return -1;
    }

    private boolean rowOrEndFollows(long offset, Frame sequence) {
        long next = text.skipSeparator(offset);
        return signs.isRowOrLineEnd(next)
                || (sequence.isBracketed()
                        && (text.at(next) == sequence.closer()
                                || signs.startsRow(next, sequence)
                                || (text.at(text.skipSpaces(offset)) == ',' && signs.endOfWord(next, sequence) >= 0)));
    }

    /**
     * Up to the next line that is no deeper than {@code indent}, or through its first bracket if that is the closer. A foreign
     * line inside a row of several lines does not end it.
     */
    private Extent byIndent(long start, int indent, int closer, Frame sequence) {
        boolean severalLines = false;
        long beforeForeign = -1;
        for (long from = start; ; ) {
            long end = endOfLine(from);
            long line = text.nextTextLine(end);
            long first = text.skipSpaces(line);
            long cut = beforeForeign >= 0 ? beforeForeign : end;
            if (text.at(end) < 0 && beforeForeign < 0) {
                return new Extent(end, end, text.origin.continues() ? Ending.CUT : Ending.INPUT_ENDED);
            } else if (text.byLine || text.at(end) == 0 || text.at(first) < 0) {
                return Extent.cut(cut);
            }
            int deeper = text.indentOf(line) - indent;
            severalLines |= deeper > 0 || (end > from && Lookahead.isOpener(text.at(end - 1)));
            if (deeper == 0 && closer != 0 && text.at(first) == closer) {
                return Extent.whole(first + 1);
            } else if (deeper <= 0
                    && (!severalLines || signs.startsRow(first, sequence) || signs.isPieceOfRow(first))) {
                return Extent.cut(cut);
            }
            beforeForeign = deeper > 0 ? -1 : cut;
            from = line;
        }
    }

    /** At the line's break, or at a block of NUL bytes. */
    private long endOfLine(long from) {
        long i = from;
        while (!text.endsLine(i) && !(text.at(i) == 0 && signs.isHole(i))) {
            i = text.at(i) == 0 ? text.skipNuls(i) : i + 1;
        }
        return i;
    }

    /** In a container, a comma at the end of the line separates rows, and is no part of the bad one. */
    private Extent withoutComma(long start, Extent extent, Frame sequence) {
        boolean comma = sequence.isBracketed()
                && extent.ending() == Ending.CUT
                && extent.end() > start + 1
                && text.at(extent.end() - 1) == ',';
        return comma ? new Extent(extent.end() - 1, extent.end(), Ending.CUT) : extent;
    }
}
