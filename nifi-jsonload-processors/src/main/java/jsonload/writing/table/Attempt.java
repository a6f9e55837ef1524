package jsonload.writing.table;

import java.sql.SQLException;
import java.util.List;
import jsonload.planning.plan.Gaps;
import jsonload.writing.database.OwnTable;

/** How a try at writing one input has ended. Only after {@link Written} does the transaction hold anything to keep. */
sealed interface Attempt {
    record Written(Gaps gaps, List<String> warnings) implements Attempt {}

    /** The database has refused the label, most likely because it has been used. */
    record LabelRefused(SQLException error) implements Attempt {}

    record NeedsOwnTables(List<OwnTable> tables) implements Attempt {}

    /** A row needs a column or a binding that the table lacks. */
    record NeedsChange() implements Attempt {}

    /** The rows have failed, and a column has had its type changed since the plan was made. */
    record Outdated() implements Attempt {}
}
