package jsonload.reading.rows;

import org.jspecify.annotations.Nullable;

/** Follows brackets and quotes through text that may not be JSON. */
final class Skimmer {
    enum Mark {
        OPENER,
        CLOSER,
        /** A closer that is not the awaited one. */
        STRAY_CLOSER,
        COMMA,
        COLON,
        /** These two are seen inside strings too. */
        LINE_BREAK,
        NUL,
        END
    }

    private static final char ANY_CLOSER = '?';

    private final Lookahead text;
    private final long limit;
    private final StringBuilder awaited;
    private long offset;
    private long next;
    private int quote;
    private int lastSign;
    private int signBefore;

    /** The closers are those of the brackets that are open at the start, outermost first. */
    Skimmer(Lookahead text, long start, long limit, String closers) {
        this.text = text;
        this.next = start;
        this.limit = limit;
        this.awaited = new StringBuilder(closers);
    }

    Mark next() {
        while (true) {
            offset = next++;
            int c = offset < limit ? text.at(offset) : Lookahead.TOO_FAR;
            int lineBreak = c < 0 ? 0 : text.lineBreakAt(offset);
            if (c < 0) {
                return Mark.END;
            } else if (lineBreak > 0) {
                next = offset + lineBreak;
                return Mark.LINE_BREAK;
            } else if (c == 0) {
                next = text.skipNuls(offset);
                return Mark.NUL;
            } else if (quote != 0) {
                quote = c == quote ? 0 : quote;
                next += c == '\\' && text.lineBreakAt(next) == 0 ? 1 : 0;
            } else if (text.blankAt(offset) > 0) {
                next = offset + text.blankAt(offset);
            } else {
                Mark mark = pass(c);
                if (mark != null) {
                    return mark;
                }
            }
        }
    }

    private @Nullable Mark pass(int c) {
        signBefore = lastSign;
        lastSign = c;
        if (text.isQuote(c)) {
            quote = c;
        } else if (Lookahead.isOpener(c)) {
            awaited.append((char) Lookahead.closerOf(c));
            return Mark.OPENER;
        } else if (Lookahead.isCloser(c)) {
            if (awaited() != c && awaited() != ANY_CLOSER) {
                return Mark.STRAY_CLOSER;
            }
            awaited.setLength(awaited.length() - 1);
            return Mark.CLOSER;
        }
        return c == ',' ? Mark.COMMA : c == ':' ? Mark.COLON : null;
    }

    /** Moves on until every bracket has closed, and tells whether they did. */
    boolean closeAll() {
        Mark mark = next();
        while (mark != Mark.END && mark != Mark.STRAY_CLOSER && depth() > 0) {
            mark = next();
        }
        return depth() == 0;
    }

    /** Goes on as if a bracket of either kind were open. */
    void reopen() {
        awaited.append(ANY_CLOSER);
    }

    /** Of the last mark. */
    long offset() {
        return offset;
    }

    /** The offset after the last mark. */
    long after() {
        return next;
    }

    int depth() {
        return awaited.length();
    }

    /** The closer of the innermost bracket, or 0. */
    int awaited() {
        return awaited.isEmpty() ? 0 : awaited.charAt(awaited.length() - 1);
    }

    boolean inString() {
        return quote != 0;
    }

    /** Whether JSON could go on with a value here. */
    boolean awaitsValue() {
        return quote == 0 && (lastSign == '[' || lastSign == ':' || (lastSign == ',' && awaited() == ']'));
    }

    /** Whether the last mark comes right after a comma. */
    boolean followsComma() {
        return signBefore == ',';
    }
}
