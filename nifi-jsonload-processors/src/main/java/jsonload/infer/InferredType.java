package jsonload.infer;

import java.util.List;
import jsonload.name.KeyPath;
import jsonload.option.ColumnOptions;
import jsonload.type.ColumnType;

/**
 * The columns that inference found, under their keys.
 *
 * @param leaves the keys that lead to each column when objects are flattened, and else empty
 */
public record InferredType(ColumnType.Struct struct, List<KeyPath> leaves) {
    /** The names that the options give to the columns of the rows' own struct, or of one inside it. */
    public List<String> namesOf(ColumnType.Struct any, ColumnOptions options) {
        if (!options.renames()) {
            return any.names();
        }
        return options.namesFor(leaves.isEmpty() ? KeyPath.allOf(any.names()) : leaves);
    }
}
