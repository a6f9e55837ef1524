package jsonload.writing.table;

import java.util.function.Consumer;
import jsonload.planning.load.Content;
import jsonload.planning.load.Limits;
import jsonload.planning.load.RejectListener;
import jsonload.writing.database.TableName;
import jsonload.writing.table.plan.TableSettings;
import org.jspecify.annotations.Nullable;

/**
 * One input to load, with what belongs to it alone.
 * @param table where rows name their tables, the schema of those and the text of the expression
 *
 * @param label null for none
 * @param changes hears of each change to a table
 */
public record TableInput(
        TableSettings settings,
        TableName table,
        Content content,
        Limits limits,
        @Nullable Label label,
        RejectListener rejects,
        Consumer<String> changes) {}
