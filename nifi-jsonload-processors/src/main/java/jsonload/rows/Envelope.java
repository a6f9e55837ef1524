package jsonload.rows;

import java.util.BitSet;
import java.util.List;
import jsonload.path.Step;
import org.jspecify.annotations.Nullable;

/** Finds what the {@code ^} paths read, by walking ahead through a document before its rows are handed out. */
final class Envelope {
    private final Walk walk;
    private final List<EnvelopePath> paths;
    private final byte[] @Nullable [] members;
    private final BitSet unseen = new BitSet();

    Envelope(Walk walk, List<EnvelopePath> paths) {
        this.walk = walk;
        this.paths = paths;
        this.members = new byte[paths.size()][];
    }

    byte @Nullable [] member(int path) {
        return members[path];
    }

    /** Reads the values of the document that starts at the walk's position. */
    void lookAhead() {
        for (int i = 0; i < paths.size(); i++) {
            if (paths.get(i).anchor() == walk.frame.step) {
                unseen.set(i);
                members[i] = null;
            }
        }
        if (unseen.isEmpty()) {
            return;
        }
        long start = walk.position;
        Walk ahead = new Walk(walk.text, walk.tokenizer, "", start, start);
        ahead.frame = walk.frame.copy();
        Documents documents = new Documents(ahead, this::passed);
        Sequences sequences = new Sequences(ahead, documents, null);
        documents.begin(RowVisitor.SKIP);
        while (!unseen.isEmpty() && !ahead.finished && ahead.frame.depth > walk.frame.depth) {
            if (ahead.position - start > walk.text.layout.maxRowSize()) {
                throw walk.text.tooLong(
                        "The text to hold back until %s is found, in the document"
                                .formatted(paths.get(unseen.nextSetBit(0)).path()),
                        start);
            } else if (ahead.frame.isSequence()) {
                sequences.nextElement(RowVisitor.SKIP);
            } else {
                documents.nextMember(RowVisitor.SKIP);
            }
        }
        unseen.stream()
                .filter(i -> paths.get(i).level() < 0)
                .forEach(i -> members[i] = walk.text.window.copy(start, ahead.position));
        unseen.clear();
        walk.advanceTo(start);
    }

    private void passed(Frame container, long end) {
        for (int i = unseen.nextSetBit(0); i >= 0; i = unseen.nextSetBit(i + 1)) {
            EnvelopePath path = paths.get(i);
            if (path.level() != container.step) {
                continue;
            }
            Step step = path.path().steps().get(path.level());
            String key = container.memberKey;
            boolean exact = step.equals(key == null ? new Step.Index((int) container.count - 1) : new Step.Key(key));
            if (exact || (member(i) == null && step instanceof Step.Key(String name) && name.equalsIgnoreCase(key))) {
                members[i] = walk.text.window.copy(container.memberStart, end);
                unseen.set(i, !exact);
            }
        }
    }
}
