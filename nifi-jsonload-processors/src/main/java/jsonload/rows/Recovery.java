package jsonload.rows;

/** Finds where a bad row ends. The rules are those of docs/bad-rows.md, and run only after an error. */
final class Recovery {
    /** In a list of awaited closers, stands for either one. */
    private static final char ANY_CLOSER = '?';

    private static final int CHEAP_OVERSHOOT = 4096;
    private static final int MAX_OVERLAPPING_OVERSHOOTS = 4;

    enum Ending {
        /** At the row's own bracket, or at the end of text that opens none. */
        WHOLE,
        /** At a line break, with brackets still open. */
        CUT,
        INPUT_ENDED
    }

    /** The row's text stops at {@code end}, and reading goes on at {@code resume}. */
    record Extent(long end, long resume, Ending ending) {
        Extent(long end, Ending ending) {
            this(end, end, ending);
        }
    }

    private final Text text;
    private long searched;
    private long overshotTo;
    private int overshoots;
    private long fence;
    private int fenceIndent;

    Recovery(Text text) {
        this.text = text;
    }

    /**
     * How far a row may be read. A cut row can look sound for megabytes. Once the same text has been read in vain several
     * times, the rows in it must end where their indentation says, which keeps the time linear.
     */
    long fence(long start) {
        if (overshoots < MAX_OVERLAPPING_OVERSHOOTS || start >= overshotTo) {
            return Long.MAX_VALUE;
        }
        int indent = text.lines.indentAt(start);
        if (start >= fence || indent != fenceIndent) {
            fenceIndent = indent;
            long next = text.skipBlanks(byIndent(start, indent, 0).end());
            boolean closes = !text.byLine && Text.isCloser(text.at(next));
            fence = closes ? next + 1 : next;
        }
        return fence;
    }

    /** The bad row that starts at an offset. The parser gave up on it at {@code reach}. */
    Extent row(long start, long reach, boolean inArray) {
        searched = reach;
        int indent = text.lines.indentAt(start);
        Extent extent =
                Text.isOpener(text.at(start)) ? bracketed(start, "", indent, inArray) : loose(start, indent, inArray);
        if (searched > extent.resume() + CHEAP_OVERSHOOT) {
            overshoots = start < overshotTo ? overshoots + 1 : 1;
            overshotTo = overshoots > MAX_OVERLAPPING_OVERSHOOTS ? overshotTo : Math.max(overshotTo, searched);
        }
        return extent;
    }

    /** Text up to where the awaited closers, outermost first, and its own brackets have closed. */
    Extent bracketed(long start, String awaited, int indent, boolean inArray) {
        long paired = pair(start, new StringBuilder(awaited), indent, inArray);
        if (paired >= 0) {
            return new Extent(paired, Ending.WHOLE);
        }
        int closer = awaited.isEmpty() ? Text.closerOf(text.at(start)) : awaited.charAt(0);
        return trimmed(start, byIndent(start, indent, closer), inArray);
    }

    private Extent loose(long start, int indent, boolean inArray) {
        long commas = start;
        while (text.at(commas) == ',') {
            commas++;
        }
        long next = text.skipSpaces(commas);
        if (commas > start && (inArray || text.endsLine(next) || Text.isOpener(text.at(next)))) {
            return new Extent(commas, Ending.WHOLE);
        }
        if (!inArray) {
            return new Extent(byIndent(start, indent, 0).end(), Ending.WHOLE);
        }
        long end = endOfWord(start);
        if (end < 0) {
            end = pair(start, new StringBuilder(), indent, true);
        }
        return end >= 0 ? new Extent(end, Ending.WHOLE) : trimmed(start, byIndent(start, indent, 0), true);
    }

    /** The end of a scalar or a stray word in an array, or -1 when the text looks like a piece of a row. */
    private long endOfWord(long start) {
        long end = text.isQuote(text.at(start)) ? text.endOfString(start) : start;
        for (long i = end; end >= 0; i++) {
            int c = text.at(i);
            if (c == ',' || c == ']' || text.endsLine(i)) {
                return end;
            } else if (c == '"' || c == '}' || c == ':' || Text.isOpener(c)) {
                return -1;
            } else if (c != ' ' && c != '\t' && c != '\r') {
                end = i + 1;
            }
        }
        return -1;
    }

    /** The offset where brackets and quotes have paired up and something sound follows, or -1. */
    private long pair(long start, StringBuilder awaited, int indent, boolean inArray) {
        long limit = fence(start);
        boolean loose = awaited.isEmpty() && !Text.isOpener(text.at(start));
        int quote = 0;
        for (long i = start; i < limit; i++) {
            int c = text.at(i);
            searched = Math.max(searched, i);
            if (c < 0 || stopsSearch(i, indent, quote != 0 && text.layout.lines().custom, loose)) {
                return -1;
            } else if (quote != 0) {
                quote = c == quote ? 0 : quote;
                i += c == '\\' && text.lineBreakAt(i + 1) == 0 ? 1 : 0;
            } else if (text.isQuote(c)) {
                quote = c;
            } else if (c == '/') {
                i += Math.max(text.commentAt(i) - 1, 0);
            } else if (Text.isOpener(c)) {
                awaited.append((char) Text.closerOf(c));
            } else if (loose && awaited.isEmpty()) {
                if ((c == ',' || c == ']') && !text.closedTooEarly(start, i, true)) {
                    return rowOrEndFollows(i, true) ? i : -1;
                }
            } else if (Text.isCloser(c)) {
                char expected = awaited.charAt(awaited.length() - 1);
                if (expected != c && expected != ANY_CLOSER) {
                    return -1;
                }
                awaited.setLength(awaited.length() - 1);
                if (awaited.isEmpty() && !loose) {
                    if (!text.closedTooEarly(start, i + 1, inArray)) {
                        return rowOrEndFollows(i + 1, inArray) ? i + 1 : -1;
                    }
                    awaited.append(ANY_CLOSER);
                }
            }
        }
        return -1;
    }

    private boolean stopsSearch(long offset, int indent, boolean mayBeData, boolean oneLine) {
        int lineBreak = text.lineBreakAt(offset);
        if (lineBreak == 0) {
            return false;
        }
        long line = offset + lineBreak;
        boolean opensRow = Text.isOpener(text.at(text.skipSpaces(line)));
        return text.byLine ? opensRow || !mayBeData : oneLine || (opensRow && text.indentOf(line) <= indent);
    }

    private boolean rowOrEndFollows(long offset, boolean inArray) {
        long next = text.skipSeparator(offset);
        if (text.endsLine(next) || Text.isOpener(text.at(next))) {
            return true;
        }
        return inArray && (text.at(next) == ']' || (text.at(text.skipSpaces(offset)) == ',' && endOfWord(next) >= 0));
    }

    /** Up to the next line that is no deeper than {@code indent}, or through its first bracket if that is the closer. */
    private Extent byIndent(long start, int indent, int closer) {
        long i = start;
        while (true) {
            while (!text.endsLine(i)) {
                i++;
            }
            if (text.at(i) < 0) {
                return new Extent(i, text.origin.continues() ? Ending.CUT : Ending.INPUT_ENDED);
            }
            long end = i > start && text.at(i - 1) == '\r' ? i - 1 : i;
            if (text.byLine) {
                return new Extent(end, Ending.CUT);
            }
            long line;
            do {
                line = i + 1;
                i = text.skipSpaces(line);
            } while (text.at(i) == '\n');
            if (text.at(i) < 0 || text.indentOf(line) <= indent) {
                return closer != 0 && text.at(i) == closer
                        ? new Extent(i + 1, Ending.WHOLE)
                        : new Extent(end, Ending.CUT);
            }
        }
    }

    /** In an array, a comma at the end of the line separates rows, and is no part of the bad one. */
    private Extent trimmed(long start, Extent extent, boolean inArray) {
        boolean comma = inArray
                && extent.ending() == Ending.CUT
                && extent.end() > start + 1
                && text.at(extent.end() - 1) == ',';
        return comma ? new Extent(extent.end() - 1, extent.end(), Ending.CUT) : extent;
    }
}
