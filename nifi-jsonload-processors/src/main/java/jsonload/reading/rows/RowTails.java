package jsonload.reading.rows;

/** Sees from what follows a closing bracket that the row should have gone on. A line is searched once. */
final class RowTails {
    private final Lookahead text;
    private final LineSigns signs;
    private long cleanUpTo;

    RowTails(Lookahead text, LineSigns signs) {
        this.text = text;
        this.signs = signs;
    }

    boolean closedTooEarly(long start, long end, Frame sequence) {
        // In an array, only a line that follows other rows can be the tail of one. So an array on one line is not
        // searched.
        boolean mayBeTail = !sequence.isBracketed() || (sequence.elementStartsLine() && sequence.count() > 1);
        if (text.at(end + 1) == '{' && (text.at(end) == '\n' || (text.at(end) == ',' && !mayBeTail))) {
            return false;
        }
        long next = text.skipSeparator(end);
        int c = text.at(next);
        if (sequence.kind == Frame.Kind.MEMBERS) {
            return c == ']';
        } else if (text.endsLine(next)) {
            // In indented text the next key has a line of its own, and the bracket stands deeper than the row began.
            return !text.byLine
                    && end - 2 > start
                    && text.at(end - 2) <= ' '
                    && text.isKey(text.skipBlanks(next))
                    && text.lines.indentAt(start) < text.lines.indentAt(end - 1);
        } else if (c == sequence.closer() || (Lookahead.isOpener(c) && text.at(text.skipSpaces(end)) == ',')) {
            return mayBeTail && next >= cleanUpTo && isJoinedToStray(end, sequence);
        }
        return Lookahead.isCloser(c)
                || text.isKey(next)
                || (!Lookahead.isOpener(c) && next >= cleanUpTo && holdsRowText(next, sequence));
    }

    /** Whether commas join the row to a closer that matches nothing, or to a key outside any object. */
    private boolean isJoinedToStray(long end, Frame sequence) {
        Skimmer skimmer = new Skimmer(text, end, Long.MAX_VALUE, sequence.closersInside(sequence.input()));
        boolean stray = false;
        for (Skimmer.Mark mark = skimmer.next();
                mark != Skimmer.Mark.END && mark != Skimmer.Mark.LINE_BREAK;
                mark = skimmer.next()) {
            boolean outsideRows = skimmer.depth() <= sequence.depth;
            if (!stray
                    && mark == Skimmer.Mark.OPENER
                    && (outsideRows || (skimmer.depth() == sequence.depth + 1 && !skimmer.followsComma()))) {
                break;
            } else if (mark == Skimmer.Mark.STRAY_CLOSER && !outsideRows && !stray) {
                // The damage is inside a later row.
                break;
            }
            stray |= outsideRows
                    && (mark == Skimmer.Mark.STRAY_CLOSER || (mark == Skimmer.Mark.COLON && skimmer.awaited() != '}'));
        }
        // After a lost quote, the brackets in strings look like strays.
        stray &= !skimmer.inString();
        cleanUpTo = stray ? cleanUpTo : skimmer.offset();
        return stray;
    }

    /** Whether other text holds a key or a closer of the row. Quotes are not followed, since one of them may be the damage. */
    private boolean holdsRowText(long from, Frame sequence) {
        if (sequence.isBracketed() && signs.endOfWord(from, sequence) >= 0) {
            return false;
        }
        long string = text.isQuote(text.at(from)) ? text.endOfString(from) : -1;
        long i = string >= 0 && signs.isRowOrLineEnd(text.skipSeparator(string)) ? string : from;
        for (int depth = 0; !text.endsLine(i); i++) {
            int c = text.at(i);
            if (depth == 0
                    && (c == sequence.closer() || (c == ',' && Lookahead.isOpener(text.at(text.skipSpaces(i + 1)))))) {
                break;
            } else if (depth == 0 && (Lookahead.isCloser(c) || (c == ':' && text.isQuote(text.at(i - 1))))) {
                return true;
            }
            depth += Lookahead.isOpener(c) ? 1 : Lookahead.isCloser(c) ? -1 : 0;
        }
        cleanUpTo = i;
        return false;
    }
}
