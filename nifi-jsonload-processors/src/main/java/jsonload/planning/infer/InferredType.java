package jsonload.planning.infer;

import java.util.List;
import jsonload.model.name.KeyPath;
import jsonload.model.type.Column;
import jsonload.model.type.ColumnType;
import jsonload.planning.option.ColumnOptions;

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

    /** The same nesting, with no type for any scalar, nor for values of mixed kinds. */
    public InferredType withoutTypes() {
        return new InferredType((ColumnType.Struct) withoutTypes(struct), leaves);
    }

    private static Column withoutTypes(Column column) {
        return new Column(column.name(), withoutTypes(column.type()));
    }

    private static ColumnType withoutTypes(ColumnType type) {
        return switch (type) {
            case ColumnType.Struct struct ->
                new ColumnType.Struct(struct.columns().stream()
                        .map(InferredType::withoutTypes)
                        .toList());
            case ColumnType.ArrayOf array -> new ColumnType.ArrayOf(withoutTypes(array.element()), true);
            case ColumnType.MapOf map -> new ColumnType.MapOf(withoutTypes(map.value()), true);
            default -> ColumnType.UNTYPED;
        };
    }
}
