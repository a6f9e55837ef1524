package jsonload.reading.rows;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Window;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.Frame.Kind;
import org.jspecify.annotations.Nullable;

/** Passes from one element to the next: at the top of the input, in an array, or in a keyed object. Methods return whether they gave a row. */
final class Sequences {
    private final Cursor cursor;
    private final Lookahead text;
    private final WindowParser parser;
    private final Recovery recovery;
    private final Layout layout;
    private final Documents documents;
    private final @Nullable Envelope envelope;
    private String prefix = "";

    /** Where the next row starts if it may be a plain one, and the byte before it. */
    private long plainStart = -1;

    private int separator;

    Sequences(Cursor cursor, Documents documents, @Nullable Envelope envelope) {
        this.cursor = cursor;
        this.text = cursor.text;
        this.parser = cursor.parser;
        this.recovery = cursor.recovery;
        this.layout = text.layout;
        this.documents = documents;
        this.envelope = envelope;
    }

    /** The text before the JSON on the current line. */
    String prefix() {
        return prefix;
    }

    /**
     * The usual row: an object on one line, with the same single byte before and after it as the last one had. No sign of damage applies to
     * it, so this is what {@link #nextElement} would do. Anything else is left to that.
     */
    boolean nextPlainRow() {
        long start = cursor.position() + 1;
        if (start != plainStart) {
            return false;
        }
        long end = parser.plainRow(start);
        if (end == WindowParser.FAILED || !startsRow(end)) {
            plainStart = -1;
            return false;
        }
        cursor.passPlainRow(start, end, separator == '\n');
        plainStart = end + 1;
        return true;
    }

    private boolean startsRow(long separatorOffset) {
        Window window = text.window;
        int index = window.index(separatorOffset);
        return separatorOffset + 1 < window.end()
                && window.bytes()[index] == separator
                && window.bytes()[index + 1] == '{';
    }

    /** Notes whether the row after a sound one may be a plain one. */
    private void expectPlainRow(long end, Frame sequence) {
        separator = sequence.kind == Kind.ROWS ? ',' : '\n';
        boolean isPlain = (sequence.kind == Kind.ROWS
                        || (sequence.kind == Kind.INPUT && cursor.root.isEmpty() && !layout.linePrefix()))
                && !layout.lines().custom
                && !recovery.setsFences(end);
        plainStart = isPlain && startsRow(end) ? end + 1 : -1;
    }

    boolean nextElement() {
        Frame sequence = cursor.frame();
        int c = cursor.passGap();
        long start = cursor.position();
        if (c == Window.END) {
            cursor.finish();
            return sequence.isBracketed() && !text.origin.continues() && rejectNothing(Damage.CUT_OFF);
        } else if (sequence.isBracketed()) {
            if (c == sequence.closer()) {
                return documents.leave(start);
            } else if (text.byLine && text.lineBreakAt(start) > 0) {
                return text.at(text.skipBlanks(start)) == Window.END && !text.origin.continues()
                        ? rejectNothing(Damage.CUT_OFF)
                        : abandonDocument();
            } else if (cursor.indent() >= 0
                    && recovery.startsAnotherDocument(start, cursor.indent(), cursor.isAfterCut(), sequence)) {
                return abandonDocument();
            }
        }
        cursor.beginElement();
        if (sequence.kind == Kind.ROWS) {
            return row(start, c);
        } else if (sequence.kind == Kind.MEMBERS) {
            return afterKey(start);
        }
        return layout.linePrefix() && sequence.elementStartsLine() ? afterPrefix(start) : element(start, c);
    }

    private boolean afterKey(long start) {
        Frame sequence = cursor.frame();
        long value = parser.member(start, recovery.fence(start, sequence), true, true);
        sequence.nameElement(value == WindowParser.FAILED ? null : parser.key());
        if (value == WindowParser.FAILED || parser.key() == null) {
            return cursor.reject(start, recovery.endOfRow(start, parser.reach(), sequence), Damage.NOT_A_MEMBER, true);
        }
        if (text.isKey(value) && text.endOfLine(start) < value) {
            return cursor.reject(start, Extent.cut(text.endOfLine(start)), Damage.CUT_SHORT, true);
        }
        cursor.moveTo(value);
        return element(value, text.at(value));
    }

    private boolean afterPrefix(long start) {
        long brace = start;
        while (text.at(brace) != '{' && !text.endsLine(brace)) {
            brace++;
        }
        String found = text.at(brace) == '{'
                ? Bytes.utf8(text.window.bytes(), text.window.index(start), text.window.index(brace))
                : null;
        prefix = found == null ? "" : found.strip();
        if (found == null) {
            return cursor.reject(start, Extent.whole(text.endOfLine(brace)), Damage.NO_BRACE, false);
        }
        cursor.moveTo(brace);
        return element(start, '{');
    }

    /** The element's value stands at the position, and its text begins at {@code start}. */
    private boolean element(long start, int c) {
        Frame sequence = cursor.frame();
        boolean atRoot = sequence.step == cursor.root.size();
        // An array that is a row is tried as one first, which costs a sound row nothing.
        if (c == '[' && !sequence.isBracketed() && (!atRoot || text.holdsRows(start))) {
            if (recovery.isForeignLine(start)) {
                return cursor.reject(start, Damage.NOT_JSON);
            } else if (atRoot || cursor.root.getFirst().isInObject()) {
                sequence.indentDocument(text.lines.indentAt(start));
                return documents.stream(atRoot ? Kind.ROWS : Kind.DOCUMENTS, 0);
            }
        }
        if (atRoot
                ? !sequence.isBracketed() || !(text.isQuote(c) || text.holdsRows(cursor.position()))
                : !Lookahead.isOpener(c)) {
            return row(start, c);
        }
        if (envelope != null) {
            envelope.lookAhead();
        }
        return documents.begin();
    }

    private boolean row(long textStart, int c) {
        Frame sequence = cursor.frame();
        long start = cursor.position();
        boolean bracketed = Lookahead.isOpener(c);
        boolean wanted = bracketed || (layout.anyValue() && sequence.step == cursor.root.size());
        long fence = recovery.fence(start, sequence);
        if (fence != Long.MAX_VALUE && bracketed && textStart == start && recovery.isCutAt(start, fence)) {
            return cursor.reject(start, Damage.CUT_SHORT);
        }
        long end = parser.value(start, fence);
        if (end != WindowParser.FAILED
                && sequence.isBracketed()
                && !bracketed
                && Character.isDigit(text.at(end - 1))
                && text.at(end) == Window.END
                && !text.origin.continues()) {
            // More digits may have followed.
            return cursor.reject(textStart, new Extent(end, end, Extent.Ending.INPUT_ENDED), Damage.CUT_OFF, false);
        }
        boolean given = end == WindowParser.FAILED
                ? cursor.rejectUnreadable(start)
                : !bracketed && !(wanted && standsAlone(end)) ? rejectScalar(start, end) : judge(start, end, c);
        if (textStart < start) {
            cursor.row.extendTo(textStart);
        }
        return given;
    }

    /** Hands out a value that has parsed, as a sound row unless what is around it shows otherwise. */
    private boolean judge(long start, long end, int c) {
        Frame sequence = cursor.frame();
        cursor.moveTo(end);
        if (parser.stayedOnLine()) {
            text.lines.passUnbroken(start, end);
        } else if (recovery.swallowedRows(start, end, sequence)) {
            return cursor.reject(start, recovery.endOfCutRow(start, end, sequence), Damage.CUT_SHORT, false);
        }
        if (c == '[' && text.at(end) == ' ' && sequence.elementStartsLine() && recovery.isForeignLine(start)) {
            return cursor.reject(start, Damage.NOT_JSON);
        } else if (Lookahead.isOpener(c) && recovery.closedTooEarly(start, end, sequence)) {
            return cursor.reject(start, Damage.CLOSED_TOO_EARLY);
        }
        sequence.trustElement();
        cursor.row.place(start, end);
        cursor.row.emit(null, false, start, end, sequence.step);
        expectPlainRow(end, sequence);
        return true;
    }

    /** Whether a scalar is a value of its own, rather than the start of a title or of a row that lost its head. */
    private boolean standsAlone(long end) {
        long next = text.skipSpaces(end);
        int c = text.at(next);
        if (text.endsLine(next) || c == ',' || c == cursor.frame().closer()) {
            return !recovery.closedTooEarly(end - 1, end, cursor.frame());
        }
        return next > end
                && (Lookahead.isOpener(c)
                        || text.isQuote(c)
                        || c == '-'
                        || Character.isDigit(c)
                        || recovery.isScalarWord(next));
    }

    private boolean rejectScalar(long start, long end) {
        TokenType found = parser.token();
        Extent extent = recovery.endOfRow(start, end, cursor.frame());
        Fault fault = cursor.frame().step < cursor.root.size()
                ? Damage.noRoot(layout.root(), null, List.of())
                : Damage.notARow(layout.rows(), found);
        return cursor.reject(
                start,
                extent,
                end <= extent.end() && text.skipSeparator(end) >= extent.end() ? fault : Damage.NOT_JSON,
                false);
    }

    private boolean abandonDocument() {
        boolean accountedFor = cursor.isAfterCut();
        cursor.abandonTo(cursor.frame().input());
        return !accountedFor && rejectNothing(Damage.LEFT_OPEN);
    }

    /** Reports a bad row without text, which stands for the rows that may be missing at this place. */
    private boolean rejectNothing(Fault fault) {
        return cursor.reject(cursor.position(), Extent.whole(cursor.position()), fault, true);
    }
}
