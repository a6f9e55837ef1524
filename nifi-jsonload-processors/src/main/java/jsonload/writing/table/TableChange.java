package jsonload.writing.table;

import java.util.List;
import java.util.Map;
import jsonload.model.name.KeyPath;
import jsonload.writing.table.binding.Binding;

/**
 * What must change before the rows of an input can be written.
 *
 * @param bindings for the new columns, and for those that a key has fed for the first time
 * @param ownFrom for each key that gets a column beside another spelling's, the number of the row from which it has that
 */
record TableChange(List<String> statements, List<Binding> bindings, Map<KeyPath, Long> ownFrom) {
    boolean isEmpty() {
        return bindings.isEmpty();
    }
}
