package jsonload.load;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jsonload.expression.ColumnList;
import jsonload.expression.Expr;
import jsonload.fault.Spelling;
import jsonload.path.JsonPath;
import jsonload.schema.Survey;
import jsonload.time.TimeRules;
import jsonload.values.KeyRules;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how a row becomes a record.
 *
 * @param names the plain names in Columns
 * @param derived the other items of Columns
 * @param pins the fields of Column Types
 */
public record Shaping(
        JsonPath root,
        List<JsonPath> paths,
        List<String> names,
        List<ColumnList.Column> derived,
        @Nullable Expr where,
        boolean strict,
        Options.UnknownFields unknown,
        List<RecordField> pins,
        Survey.Rules rules) {
    static final String RESCUED = "_rescued";

    public static Shaping of(Map<String, String> texts) {
        List<ColumnList.Column> columns = Options.COLUMNS.find(texts).orElse(List.of());
        TimeRules times = new TimeRules(
                Options.DATE_FORMAT.find(texts).orElse(List.of()),
                Options.TIME_FORMAT.find(texts).orElse(List.of()),
                Options.TIMESTAMP_FORMAT.find(texts).orElse(List.of()),
                Options.TIME_ZONE.find(texts).orElseGet(ZoneId::systemDefault),
                Options.EPOCH_UNIT.find(texts).orElse(null));
        return new Shaping(
                Options.JSON_ROOT.find(texts).orElse(JsonPath.WHOLE),
                Options.JSON_PATHS.find(texts).orElse(List.of()),
                columns.stream()
                        .filter(column -> column.expression() == null)
                        .map(ColumnList.Column::name)
                        .toList(),
                columns.stream().filter(column -> column.expression() != null).toList(),
                Options.WHERE.find(texts).orElse(null),
                Options.STRICT_MODE.get(texts),
                Options.UNKNOWN_FIELDS.get(texts),
                Options.COLUMN_TYPES.find(texts).orElse(List.of()),
                new Survey.Rules(
                        times,
                        new KeyRules(Options.DUPLICATE_KEYS.get(texts), Options.FUZZY_PARSE.get(texts)),
                        Options.NUM_AS_STRING.get(texts),
                        Options.NESTED_VALUES.get(texts) == Options.NestedValues.JSON));
    }

    /** Whether only the rows' own keys can name the source fields of an inferred schema. */
    boolean isOpen() {
        return paths.isEmpty() && names.isEmpty();
    }

    Set<String> pinnedNames() {
        return pins.isEmpty()
                ? Set.of()
                : pins.stream().map(RecordField::getFieldName).collect(Collectors.toSet());
    }

    boolean rescues() {
        return unknown == Options.UnknownFields.RESCUE;
    }

    /** The indexes of the fields that build on a quotient, so that their last digits may be rounded already. */
    BitSet quotientsAmong(List<RecordField> fields) {
        Set<String> quotients = new HashSet<>();
        for (ColumnList.Column column : derived) {
            Expr expression = requireNonNull(column.expression());
            if (expression.divides() || expression.names().map(Spelling::fold).anyMatch(quotients::contains)) {
                quotients.add(Spelling.fold(column.name()));
            }
        }
        BitSet indexes = new BitSet();
        for (int i = 0; i < fields.size(); i++) {
            indexes.set(i, quotients.contains(Spelling.fold(fields.get(i).getFieldName())));
        }
        return indexes;
    }
}
