package jsonload.writing.table;

import java.sql.SQLException;
import java.util.List;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;

/** How a try at writing a group of inputs has ended. Only after {@link Written} does the transaction hold anything to keep. */
sealed interface Attempt {
    /** The outcomes are those of the first inputs, and at least one. The other inputs are left for later. */
    record Written(List<Outcome> outcomes) implements Attempt {}

    /** The group must be cut before the input at this index. Index 0 means that the first input needs a transaction of its own. */
    record NeedsFewer(int index) implements Attempt {
        /** For the input that is being read. */
        static final NeedsFewer OWN_TRANSACTION = new NeedsFewer(0);
    }

    /** The database has refused a label, most likely because it has been used. */
    record LabelRefused(SQLException error) implements Attempt {}

    record NeedsOwnTables(List<OwnTable> tables, TableName beside) implements Attempt {}

    /** A row of the first input needs a table, a column or a binding that is missing. */
    record NeedsChange(TableName table) implements Attempt {}

    /** The rows have failed, and a column has had its type changed since the plan was made. */
    record Outdated() implements Attempt {}
}
