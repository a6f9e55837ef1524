package jsonload.writing.table;

import java.util.List;
import jsonload.planning.plan.Mismatches;
import jsonload.writing.database.DatabaseFailure;
import jsonload.writing.database.TableName;

/** What has become of one input. Its counts and its bad rows are with its {@link RejectListener}. */
public sealed interface Outcome {
    record Loaded(List<TableName> tables, Mismatches mismatches, List<String> warnings) implements Outcome {}

    /** Its label had been loaded, and nothing was stored. */
    record Duplicate(TableName table) implements Outcome {}

    record Failed(Throwable cause) implements Outcome {}

    /** Whether it has failed of a fault that may pass. */
    default boolean isTransient() {
        return this instanceof Failed(DatabaseFailure failure) && failure.isTransient();
    }
}
