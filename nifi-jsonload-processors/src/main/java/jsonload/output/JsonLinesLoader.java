package jsonload.output;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.fault.Fault;
import jsonload.json.JsonContainer;
import jsonload.json.JsonNumber;
import jsonload.json.JsonOutput;
import jsonload.json.JsonValue;
import jsonload.load.ImmediateSink;
import jsonload.load.Input;
import jsonload.load.Load;
import jsonload.load.RowAccounting;
import jsonload.option.Options;
import jsonload.plan.AcceptedRow;
import jsonload.plan.Gaps;
import jsonload.plan.RowPlan;
import jsonload.type.Column;
import jsonload.value.RawValues;
import org.jspecify.annotations.Nullable;

/** Writes the good rows of inputs as JSON Lines. No type is inferred: an untyped value goes out as it came in. Threads share it. */
public final class JsonLinesLoader {
    private final RowPlan plan;
    private final boolean renames;
    private final ColumnWriter columns;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** Whether Num As String or Nested Values asks for some untyped values as strings. */
    private final boolean quotes;

    /** The output has these columns, which are the first of the plan's. With a {@code given} schema, each row has them all. */
    public JsonLinesLoader(RowPlan plan, List<Column> output, boolean given) {
        this.plan = plan;
        this.renames = !given && !plan.isForTable() && plan.options().renames();
        this.columns = new ColumnWriter(output, given);
        this.quotes =
                !given && (plan.options().numbersAsStrings() || plan.options().nested() == Options.NestedValues.JSON);
        output.forEach(column -> indexes.put(column.name(), indexes.size()));
    }

    public Gaps write(Input input, RowAccounting accounting, JsonLines lines) {
        if (renames) {
            return RenamedLines.write(plan, input, accounting, lines);
        }
        return new Load(plan, input, accounting, new Sink(lines)).run().gaps();
    }

    private final class Sink implements ImmediateSink {
        private final JsonLines lines;
        private final ValueWriter values =
                new ValueWriter(plan.options().times().zone());

        Sink(JsonLines lines) {
            this.lines = lines;
        }

        @Override
        public RawValues rawValues() {
            // A database's own checks need the values.
            return plan.isForTable() ? RawValues.STRINGS : RawValues.SCALARS;
        }

        @Override
        public @Nullable Fault write(AcceptedRow row) {
            JsonContainer members = row.members();
            if (members == null && !quotes) {
                columns.writeLine(row.slots(), values, lines);
                return null;
            }
            JsonOutput json = lines.json();
            BitSet written = null;
            if (members != null && !quotes && !anyIsAColumn(members)) {
                members.writeTo(json);
                json.reopen();
            } else {
                written = writeMembers(members, row.slots(), json.put('{'));
            }
            for (int i = 0; i < columns.size(); i++) {
                if (written == null || !written.get(i)) {
                    columns.write(
                            i,
                            plan.columns().get(i).isUntyped() ? quoted(row.slots()[i]) : row.slots()[i],
                            values,
                            json);
                }
            }
            json.put('}');
            lines.endLine();
            return null;
        }

        private boolean anyIsAColumn(JsonContainer members) {
            for (JsonValue member = indexes.isEmpty() ? null : members.first();
                    member != null;
                    member = member.next()) {
                if (indexes.containsKey(member.key())) {
                    return true;
                }
            }
            return false;
        }

        /** A column stands in the place of the member of its name. Returns the columns that did. */
        private BitSet writeMembers(@Nullable JsonContainer members, @Nullable Object[] slots, JsonOutput json) {
            BitSet written = new BitSet();
            for (JsonValue member = members == null ? null : members.first(); member != null; member = member.next()) {
                Integer column = indexes.get(member.key());
                if (column == null) {
                    values.write(quoted(member), json.key(member.key()));
                } else {
                    columns.write(column, slots[column], values, json);
                    written.set(column);
                }
            }
            return written;
        }

        private @Nullable Object quoted(@Nullable Object value) {
            if (!quotes || !(value instanceof JsonValue written)) {
                return value;
            } else if (written instanceof JsonContainer container) {
                return plan.options().nested() == Options.NestedValues.JSON
                        ? container.text()
                        : quotedMembers(container);
            }
            return written instanceof JsonNumber && plan.options().numbersAsStrings() ? written.text() : written;
        }

        private Object quotedMembers(JsonContainer container) {
            if (!container.isObject()) {
                return container.members().stream().map(this::quoted).toArray();
            }
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            container.members().forEach(member -> members.put(member.key(), quoted(member)));
            return members;
        }
    }
}
