package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;

/** What a person would take a line for, from its first characters. {@link Recovery} makes its guesses from these. */
final class LineSigns {
    /** How much of a line is looked at. */
    private static final int MAX_LOOKAHEAD = 4096;

    /** How far the rows' indentation is looked for when no row has shown it yet. */
    private static final int SAMPLE = 64 * 1024;

    /** The shortest run of NUL bytes that counts as a hole left by a crash. Text in UTF-32 has up to three in a row. */
    private static final int SHORTEST_HOLE = 4;

    private static final Pattern SCALAR =
            Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?|(?i)true|false|null|none|nan|-?infinity");

    private static final Pattern WORDS = Pattern.compile("[^\"']*");

    private final Lookahead text;

    LineSigns(Lookahead text) {
        this.text = text;
    }

    /** Whether an element of the sequence, or a new document, seems to start here. */
    boolean startsRow(long offset, Frame sequence) {
        return Lookahead.isOpener(text.at(offset))
                ? !isTag(offset)
                : sequence.kind == Frame.Kind.MEMBERS && text.isKey(offset);
    }

    /** Whether a bracket opens the tag of a log line, such as [WARN] or [2026-03-09 10:00:00,123], rather than JSON. */
    boolean isTag(long offset) {
        long first = text.skipSpaces(offset + 1);
        int c = text.at(first);
        if (!Lookahead.isOpener(text.at(offset))
                || text.endsLine(first)
                || text.isQuote(c)
                || Lookahead.isOpener(c)
                || Lookahead.isCloser(c)
                || c == ',') {
            return false;
        }
        Skimmer skimmer = new Skimmer(text, offset, offset + MAX_LOOKAHEAD, "");
        skimmer.next();
        Skimmer.Mark mark = skimmer.next();
        String word = new String(text.window.copy(first, Math.max(first, skimmer.offset())), UTF_8).strip();
        if (text.at(offset) == '{') {
            return mark == Skimmer.Mark.CLOSER
                    && WORDS.matcher(word).matches()
                    && !isSeparated(text.skipSpaces(skimmer.after()));
        }
        boolean scalar = mark != Skimmer.Mark.COLON
                && mark != Skimmer.Mark.OPENER
                && SCALAR.matcher(word).matches();
        for (; mark != Skimmer.Mark.END && mark != Skimmer.Mark.LINE_BREAK; mark = skimmer.next()) {
            if (mark == Skimmer.Mark.COMMA
                    && skimmer.depth() == 1
                    && isRowOrLineEnd(text.skipSpaces(skimmer.after()))) {
                return false;
            } else if (skimmer.depth() == 0) {
                long rest = text.skipSpaces(skimmer.after());
                return !scalar || !(isSeparated(rest) || text.layout.anyValue());
            }
        }
        return !scalar;
    }

    /** The brackets that open a value and its first key, without blanks. Empty where that text has left memory. */
    String openingAt(long start) {
        StringBuilder opening = new StringBuilder();
        boolean inObject = false;
        for (long at = start; start >= text.window.start() && at < start + MAX_LOOKAHEAD; at++) {
            int c = text.at(at);
            inObject |= c == '{';
            if (c < 0 || c == ':' || (!inObject && c > ' ' && c != '[')) {
                break;
            } else if (c > ' ') {
                opening.append((char) c);
            }
        }
        return opening.toString();
    }

    boolean isScalarWord(long start) {
        long end = start;
        while (end < start + MAX_LOOKAHEAD && Character.isLetter(Math.max(text.at(end), 0))) {
            end++;
        }
        String word = new String(text.window.copy(start, end), ISO_8859_1);
        return text.lenient
                ? SCALAR.matcher(word).matches()
                : List.of("true", "false", "null").contains(word);
    }

    private boolean isSeparated(long offset) {
        return isRowOrLineEnd(offset) || text.at(offset) == ',' || Lookahead.isCloser(text.at(offset));
    }

    boolean isRowOrLineEnd(long offset) {
        return text.endsLine(offset) || Lookahead.isOpener(text.at(offset));
    }

    /** Whether text that opens no row is a piece of one, rather than a foreign line. */
    boolean isPieceOfRow(long start) {
        long end = start;
        for (; end < start + MAX_LOOKAHEAD && !text.endsLine(end); end++) {
            if (text.at(end) == ':' && end > start && text.isQuote(text.at(end - 1))) {
                return true;
            }
        }
        int last = end > start ? text.at(end - 1) : 0;
        return Lookahead.isCloser(text.at(start)) || Lookahead.isOpener(last) || last == ',' || last == '"';
    }

    /** Whether a block of NUL bytes, which a crash left, starts here and has a row or a new line after it. */
    boolean isHole(long offset) {
        long end = text.skipNuls(offset);
        return end - offset >= SHORTEST_HOLE && isRowOrLineEnd(end);
    }

    /** The indentation at which the lines ahead start the sequence's rows. */
    int rowIndent(long start, Frame sequence) {
        int least = Integer.MAX_VALUE;
        for (long line = text.nextLine(start);
                line < start + SAMPLE && text.at(line) >= 0 && least > 0;
                line = text.nextLine(line)) {
            long first = text.skipSpaces(line);
            if (startsRow(first, sequence) || (text.at(first) == '}' && !sequence.isBracketed())) {
                least = Math.min(least, text.indentOf(line));
            }
        }
        return least == Integer.MAX_VALUE ? text.lines.indentAt(start) : least;
    }

    /** The end of a row that has a line for each member but no indentation, by the brackets at the ends of its lines. Else -1. */
    long endOfUnindented(long start, int indent) {
        long line = text.nextLine(start);
        if (!text.endsLine(text.skipSpaces(start + 1))
                || text.indentOf(line) != indent
                || !text.isQuote(text.at(line + indent))) {
            return -1;
        }
        int last = '{';
        for (int depth = 1; text.at(line) >= 0 && line < start + SAMPLE; line = text.nextLine(line)) {
            int first = text.at(line + indent);
            if (Lookahead.isOpener(first) && last != '[' && last != ',') {
                return -1;
            } else if (Lookahead.isCloser(first) && --depth == 0) {
                return line + indent + 1;
            }
            last = text.at(text.endOfLine(line) - 1);
            depth += Lookahead.isOpener(last) ? 1 : 0;
        }
        return -1;
    }

    /** The end of a scalar or a stray word in an array, or -1 when the text looks like more than that. */
    long endOfWord(long start, Frame sequence) {
        long end = text.isQuote(text.at(start)) ? text.endOfString(start) : start;
        for (long i = end; end >= 0; i++) {
            int c = text.at(i);
            if (c == ',' || c == sequence.closer() || text.endsLine(i)) {
                return end;
            } else if (c == '"' || c == ':' || Lookahead.isOpener(c) || Lookahead.isCloser(c)) {
                return -1;
            } else if (c != ' ' && c != '\t' && c != '\r') {
                end = i + 1;
            }
        }
        return -1;
    }

    /** Whether a bracket here is followed by what a whole array of rows begins with. */
    boolean opensArrayOfRows(long offset) {
        return text.at(offset) == '['
                && text.at(text.skipBlanks(offset + 1)) == (text.layout.rows() == RowLayout.ARRAYS ? '[' : '{');
    }
}
