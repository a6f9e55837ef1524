package jsonload.reading.rows;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.reading.input.Window;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.path.Step;
import org.jspecify.annotations.Nullable;

/** Finds what the {@code ^} paths read, by walking ahead through a document before its rows are handed out. */
final class Envelope {
    private static final Misfit HIDDEN =
            new Misfit(Fault.Kind.SYNTAX, "the document is damaged or cut off where its ^ path would read");
    private static final Misfit BEYOND_END = new Misfit(Fault.Kind.SYNTAX, EnvelopePath.BEYOND_END);

    private final Cursor cursor;
    private final List<EnvelopePath> paths;
    /** For each path: the bytes of its member, a Misfit, or null. */
    private final @Nullable Object[] members;

    /** The paths whose member has the exact key, and those that may yet find another. */
    private final BitSet exact = new BitSet();

    private final BitSet open = new BitSet();

    Envelope(Cursor cursor, List<EnvelopePath> paths) {
        this.cursor = cursor;
        this.paths = paths;
        this.members = new Object[paths.size()];
    }

    @Nullable
    Object member(int path) {
        return members[path];
    }

    /** The members that were found in the container at a step of the root, by their steps. */
    Map<Step, byte[]> membersAt(int level) {
        Map<Step, byte[]> found = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i++) {
            if (paths.get(i).level() == level && members[i] instanceof byte[] bytes) {
                found.put(paths.get(i).path().steps().get(level), bytes);
            }
        }
        return found;
    }

    /** Reads the values of the document that starts at the cursor's position. */
    void lookAhead() {
        for (int i = 0; i < paths.size(); i++) {
            if (paths.get(i).anchor() == cursor.frame().step) {
                open.set(i);
                exact.clear(i);
                members[i] = null;
            }
        }
        if (open.isEmpty()) {
            return;
        }
        long start = cursor.position();
        Cursor ahead = cursor.fork();
        Documents documents = new Documents(ahead, this::passed);
        Sequences sequences = new Sequences(ahead, documents, null);
        documents.begin();
        while (!open.isEmpty() && !ahead.isFinished() && ahead.frame().depth > cursor.frame().depth) {
            if (ahead.position() - start > cursor.text.layout.maxRowSize()) {
                // A value that has been found stands: the rest of a longer document is not searched for a repeated key.
                open.andNot(exact);
                if (open.isEmpty()) {
                    break;
                }
                throw cursor.text.tooLong(
                        "The text to hold back until %s is found, in the document"
                                .formatted(paths.get(open.nextSetBit(0)).path()),
                        start);
            } else if (ahead.frame().isSequence()) {
                sequences.nextElement();
            } else {
                documents.nextMember();
            }
        }
        open.stream()
                .filter(i -> paths.get(i).level() < 0)
                .forEach(i -> members[i] = cursor.text.window.copy(start, ahead.position()));
        open.stream()
                .filter(i -> members[i] == null)
                .forEach(i -> members[i] = ahead.isFinished() ? BEYOND_END : HIDDEN);
        open.clear();
        cursor.advanceTo(start);
    }

    private void passed(Frame container, long end) {
        DuplicateKeys duplicates = cursor.text.layout.repeatedRoot();
        Lookahead text = cursor.text;
        long next = text.skipBlanks(end);
        boolean whole = text.at(next) == ','
                || text.at(next) == container.closer()
                || text.at(end - 1) == '"'
                || Lookahead.isCloser(text.at(end - 1));
        Misfit unreadable = text.at(next) == Window.END ? BEYOND_END : HIDDEN;
        boolean closes = text.at(text.skipBlanks(text.skipSeparator(next))) == container.closer();
        for (int i = open.nextSetBit(0); i >= 0; i = open.nextSetBit(i + 1)) {
            EnvelopePath path = paths.get(i);
            if (path.level() != container.step) {
                continue;
            }
            Step step = path.path().steps().get(path.level());
            String key = container.memberKey();
            boolean isExact =
                    step.equals(key == null ? new Step.Index((int) container.count() - 1) : new Step.Key(key));
            if (isExact || (!exact.get(i) && step instanceof Step.Key(String name) && name.equalsIgnoreCase(key))) {
                Object earlier = isExact == exact.get(i) ? members[i] : null;
                Object found = whole ? text.window.copy(container.memberStart(), end) : unreadable;
                members[i] = earlier == null || key == null ? found : duplicates.resolve(key, earlier, found);
                exact.set(i, isExact);
                open.set(i, !isExact || (key != null && duplicates != DuplicateKeys.FIRST));
            }
            open.set(i, open.get(i) && !closes);
        }
    }
}
