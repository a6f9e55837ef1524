package jsonload.writing.table.write;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import jsonload.model.source.Change;
import jsonload.model.value.Slots;
import jsonload.reading.json.JsonString;
import org.jspecify.annotations.Nullable;

/** Refused rows that may succeed later, because their parent in the same table has yet to come or, in a replace, an old row still holds their unique value. They are tried again when the input has ended. */
public final class WaitingRows {
    /** A row, and what the database said at its last try. */
    public record Waiting(PendingRow row, String message) {}

    private record Reference(int[] columns, int[] parentColumns) {}

    private final List<Reference> references;
    private List<Waiting> rows = new ArrayList<>();

    public WaitingRows(WritePlan plan) {
        List<String> names = plan.table.names();
        Function<List<String>, int[]> indexes =
                columns -> columns.stream().mapToInt(names::indexOf).toArray();
        this.references = plan.table.constraints().selfReferences().stream()
                .filter(key -> names.containsAll(key.columns()) && names.containsAll(key.parentColumns()))
                .map(key -> new Reference(indexes.apply(key.columns()), indexes.apply(key.parentColumns())))
                .toList();
    }

    /** Whether a row names a parent in its own table. */
    public boolean mayWait(PendingRow row) {
        return references.stream()
                .anyMatch(key -> IntStream.of(key.columns).allMatch(i -> Slots.unwrap(row.slots()[i]) != null));
    }

    /** Keeps a copy of the row that holds on to nothing else of the input, and gives that copy. */
    public PendingRow add(PendingRow row, String message) {
        @Nullable Object[] slots = row.slots().clone();
        Arrays.setAll(slots, i -> slots[i] instanceof JsonString string ? string.text() : slots[i]);
        PendingRow copy = new PendingRow(
                slots, Change.ROW, row.text().withText(row.text().raw()), row.nulled(), row.children(), Set.of());
        rows.add(new Waiting(copy, message));
        return copy;
    }

    public int size() {
        return rows.size();
    }

    /** Hands over all the rows for one more try. Without parents, every other round goes backwards, since a row may wait for the one after it. */
    public List<PendingRow> takeForRetry(int round) {
        List<PendingRow> ordered = takeParentsFirst().stream().map(Waiting::row).toList();
        return references.isEmpty() && round % 2 == 1 ? ordered.reversed() : ordered;
    }

    /** Hands over all the rows. A row comes after those that it names as its parents, and otherwise they keep their order. */
    public List<Waiting> takeParentsFirst() {
        List<Waiting> all = rows;
        rows = new ArrayList<>();
        all.sort(Comparator.comparingLong(waiting -> waiting.row.text().number()));
        List<Map<Object, Integer>> parents = new ArrayList<>();
        for (Reference key : references) {
            Map<Object, Integer> byValue = new HashMap<>();
            for (int i = 0; i < all.size(); i++) {
                byValue.putIfAbsent(all.get(i).row.valuesIn(key.parentColumns), i);
            }
            parents.add(byValue);
        }
        List<Waiting> ordered = new ArrayList<>(all.size());
        BitSet entered = new BitSet();
        Deque<Integer> path = new ArrayDeque<>();
        for (int next = 0; next < all.size(); next = entered.nextClearBit(next)) {
            entered.set(next);
            path.push(next);
            while (!path.isEmpty()) {
                int parent = parentOf(all.get(path.getFirst()).row, parents, entered);
                if (parent < 0) {
                    ordered.add(all.get(path.pop()));
                } else {
                    entered.set(parent);
                    path.push(parent);
                }
            }
        }
        return ordered;
    }

    /** The index of a parent that has not been entered yet, or -1. */
    private int parentOf(PendingRow row, List<Map<Object, Integer>> parents, BitSet entered) {
        for (int i = 0; i < references.size(); i++) {
            Integer parent = parents.get(i).get(row.valuesIn(references.get(i).columns));
            if (parent != null && !entered.get(parent)) {
                return parent;
            }
        }
        return -1;
    }
}
