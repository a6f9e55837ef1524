package jsonload.writing.table.read;

import java.util.HashMap;
import java.util.Map;
import jsonload.model.name.KeyPath;
import jsonload.writing.database.TableName;
import jsonload.writing.table.plan.BindingSchedule;
import jsonload.writing.table.plan.TableChange;
import jsonload.writing.table.plan.TablePlan;

/** The keys of one input that have got a column beside that of another spelling, each with the row from which it has it. */
public final class SpellingSplits {
    private final Map<TableName, Map<KeyPath, Long>> byTable = new HashMap<>(0);

    /** Takes note of a change that is made for this input. */
    public void add(TableChange change) {
        byTable.computeIfAbsent(change.state().table().name(), unused -> new HashMap<>())
                .putAll(change.ownFrom());
    }

    BindingSchedule scheduleFor(TablePlan plan) {
        return new BindingSchedule(plan, byTable.getOrDefault(plan.table.name(), Map.of()));
    }
}
