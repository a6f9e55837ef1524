package jsonload.reading.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.reading.input.Window;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.Syntax;
import jsonload.reading.json.TokenType;
import jsonload.reading.path.Step;
import jsonload.reading.rows.Frame.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a document to its root. A container of rows there is streamed. A single row is held until the document has
 * proved sound. Each method returns whether it handed out a row.
 */
final class Documents {
    private static final int KEYS_LISTED = 11;

    private final Cursor cursor;
    private final Lookahead text;
    private final WindowParser parser;
    private final Layout layout;
    private final MemberListener listener;
    private final List<String> keys = new ArrayList<>(0);
    private long fence = Long.MAX_VALUE;
    private boolean holdsRow;
    private byte @Nullable [] heldJson;
    private byte @Nullable [] readyJson;
    private @Nullable TokenType scalarAtRoot;

    /** Hears of each member of a container on the way to the root, once it has been passed. */
    interface MemberListener {
        void passed(Frame container, long end);
    }

    Documents(Cursor cursor, MemberListener listener) {
        this.cursor = cursor;
        this.text = cursor.text;
        this.parser = cursor.parser;
        this.layout = text.layout;
        this.listener = listener;
    }

    /** Starts on the element of a sequence that stands at the position. */
    boolean begin() {
        Frame sequence = cursor.frame();
        sequence.beginDocument(cursor.position());
        cursor.pin();
        fence = cursor.recovery.fence(cursor.position(), sequence);
        holdsRow = false;
        heldJson = null;
        scalarAtRoot = null;
        return enter(sequence.step) || endIfPassed();
    }

    /** Passes the next member of an OBJECT or ARRAY, or its closer. */
    boolean nextMember() {
        Frame container = cursor.frame();
        if (container.memberStart() >= 0 && container.step != Frame.OFF_ROOT) {
            listener.passed(container, cursor.position());
        }
        if (cursor.pinnedLength() > layout.maxRowSize()) {
            releaseText();
        }
        cursor.advanceTo(cursor.position());
        long value = parser.member(cursor.position(), fence, container.kind == Kind.OBJECT, container.count() == 0);
        if (value == WindowParser.FAILED) {
            return reject(null);
        } else if (Lookahead.isCloser(text.at(value))) {
            return leave(value);
        }
        cursor.moveTo(value);
        text.lookFrom(value);
        container.beginMember(value, parser.key());
        if (!leadsToRoot(container) || (container.hasMatched() && layout.repeatedRoot() == DuplicateKeys.FIRST)) {
            noteKey(container);
            return skip();
        } else if (container.hasMatched()
                && (layout.repeatedRoot() == DuplicateKeys.REJECT
                        || container.sequence().isStreaming())) {
            return reject(new Fault(Fault.Kind.DUPLICATE, "the document has JSON Root " + layout.root() + " twice"));
        }
        container.matchMember();
        holdsRow = false;
        heldJson = null;
        return enter(container.step + 1);
    }

    /** Keeps the keys of the last object in which the root was looked for, to say what it has instead. */
    private void noteKey(Frame container) {
        String key = container.memberKey();
        if (key != null && container.step != Frame.OFF_ROOT && !container.hasMatched() && keys.size() < KEYS_LISTED) {
            keys.add(key);
        }
    }

    /** Leaves the container whose closer is at an offset. */
    boolean leave(long closer) {
        cursor.leave(closer);
        return endIfPassed();
    }

    /** The JSON that a string at the root held, once, after its document has proved sound. */
    byte @Nullable [] takeJson() {
        byte[] json = readyJson;
        readyJson = null;
        return json;
    }

    private boolean leadsToRoot(Frame container) {
        return container.step != Frame.OFF_ROOT
                && (cursor.root.get(container.step) instanceof Step.Key(String name)
                        ? name.equals(container.memberKey())
                        : cursor.root.get(container.step) instanceof Step.Index(int index)
                                && index == container.count() - 1);
    }

    private boolean enter(int step) {
        int c = text.at(cursor.position());
        keys.clear();
        if (step == cursor.root.size()) {
            return text.holdsRows(cursor.position()) ? stream(Kind.ROWS, step) : hold(c);
        }
        Step next = cursor.root.get(step);
        if (c != (next.isInObject() ? '{' : '[')) {
            return skip();
        }
        return next.fansOut() ? stream(next.isInObject() ? Kind.MEMBERS : Kind.DOCUMENTS, step + 1) : descend(c, step);
    }

    /** Enters the container at the position, whose elements are handed out as they come. */
    boolean stream(Kind kind, int step) {
        releaseText();
        cursor.frame().sequence().streamDocument();
        cursor.enter(kind, step);
        return false;
    }

    private void releaseText() {
        if (cursor.pinnedLength() >= 0) {
            cursor.frame().sequence().indentDocument(text.lines.indentAt(cursor.position() - cursor.pinnedLength()));
            if (holdsRow || heldJson != null) {
                cursor.row.detach();
            }
        }
        cursor.unpin();
        fence = Long.MAX_VALUE;
    }

    private boolean hold(int c) {
        boolean isRow = Lookahead.isOpener(c) || layout.anyValue();
        long start = cursor.position();
        long end = parser.value(start, fence);
        if (end == WindowParser.FAILED) {
            return reject(null);
        }
        cursor.moveTo(end);
        cursor.row.place(start, end);
        if (!Lookahead.isOpener(c)) {
            RowParser scalar = cursor.row.open(parser);
            scalarAtRoot = scalar.token();
            String string = scalarAtRoot == TokenType.STRING ? scalar.text() : null;
            String json = string == null ? "" : string.stripLeading();
            heldJson = json.startsWith("{") || json.startsWith("[") ? json.getBytes(UTF_8) : null;
        }
        holdsRow = isRow && heldJson == null;
        if (cursor.pinnedLength() < 0) {
            cursor.row.detach();
        }
        return false;
    }

    /** A container that is damaged or not all in the window is entered, so that no size is too large to pass. */
    private boolean skip() {
        long start = cursor.position();
        int c = text.at(start);
        long end = Lookahead.isOpener(c) ? parser.skipIfLoaded(start, fence) : parser.skip(start, fence);
        if (end != WindowParser.FAILED) {
            cursor.moveTo(end);
            return false;
        }
        return Lookahead.isOpener(c) && !parser.exceededLimit() ? descend(c, Frame.OFF_ROOT) : reject(null);
    }

    private boolean descend(int opener, int step) {
        if (cursor.frame().depth > 2 * Syntax.MAX_DEPTH) {
            return reject(Damage.TOO_DEEP);
        }
        cursor.enter(opener == '{' ? Kind.OBJECT : Kind.ARRAY, step);
        return false;
    }

    private boolean endIfPassed() {
        Frame sequence = cursor.frame();
        if (!sequence.isSequence() || sequence.isStreaming() || sequence.memberStart() < 0) {
            return false;
        }
        long start = sequence.memberStart();
        long end = cursor.position();
        boolean held = cursor.pinnedLength() >= 0;
        cursor.unpin();
        sequence.endDocument();
        if (Lookahead.isCloser(text.at(end - 1))) {
            if (held && cursor.recovery.swallowedRows(start, end, sequence)) {
                return cursor.reject(start, cursor.recovery.endOfCutRow(start, end, sequence), Damage.CUT_SHORT, false);
            } else if (cursor.recovery.closedTooEarly(held ? start : end - 1, end, sequence)) {
                requireHeld(held, start);
                return cursor.reject(start, Damage.CLOSED_TOO_EARLY);
            }
        }
        sequence.trustElement();
        if (holdsRow) {
            cursor.row.emit(null, false, held ? start : -1, end, cursor.root.size());
            return true;
        } else if (heldJson != null) {
            readyJson = heldJson;
            sequence.beginDocument(held ? start : -1);
            return false;
        }
        requireHeld(held, start);
        return cursor.reject(start, Extent.whole(end), Damage.noRoot(layout.root(), scalarAtRoot, keys), false);
    }

    /** Rejects the document or, when its rows have left already, the rest of it. A null fault is the parser's. */
    private boolean reject(@Nullable Fault known) {
        Frame sequence = cursor.frame().sequence();
        String closers = cursor.frame().closersInside(sequence);
        cursor.abandonTo(sequence);
        if (sequence.isStreaming()) {
            return rejectRest(known, closers);
        }
        long start = sequence.memberStart();
        requireHeld(cursor.pinnedLength() >= 0, start);
        cursor.unpin();
        text.lookFrom(start);
        return known == null ? cursor.rejectUnreadable(start) : cursor.reject(start, known);
    }

    private boolean rejectRest(@Nullable Fault known, String closers) {
        long start = cursor.position();
        Extent extent =
                cursor.recovery.endOfBrackets(start, closers, cursor.frame().documentIndent(), cursor.frame());
        boolean cutOff =
                extent.ending() == Extent.Ending.CUT && text.at(text.skipBlanks(extent.resume())) == Window.END;
        Fault fault = known != null ? known : Damage.fromParser(parser.error(), parser.reach(), extent);
        return cursor.reject(start, extent, cutOff ? Damage.CUT_OFF : fault, true);
    }

    private void requireHeld(boolean held, long start) {
        if (!held) {
            throw text.tooLong("The document that is damaged or lacks JSON Root " + layout.root(), start);
        }
    }
}
