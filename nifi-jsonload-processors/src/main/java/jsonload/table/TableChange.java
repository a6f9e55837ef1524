package jsonload.table;

import java.util.List;
import java.util.Set;
import jsonload.name.KeyPath;
import jsonload.table.binding.Binding;

/**
 * What must change before the rows of an input can be written.
 *
 * @param bindings for the new columns, and for those that a key has fed for the first time
 * @param separated the keys that get a column of their own in the course of the input
 */
record TableChange(List<String> statements, List<Binding> bindings, Set<KeyPath> separated) {
    boolean isEmpty() {
        return bindings.isEmpty();
    }
}
