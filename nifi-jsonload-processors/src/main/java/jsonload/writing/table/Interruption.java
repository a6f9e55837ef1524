package jsonload.writing.table;

import java.io.Serial;
import java.util.List;
import java.util.Set;
import jsonload.writing.database.OwnTable;
import jsonload.writing.database.TableName;

/** Stops the reading of an input that cannot be written as things are. The inputs before it can still be. */
final class Interruption extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** What must happen once the input is the first of its group. */
    final transient Attempt need;

    Interruption(Attempt need) {
        super(null, null, false, false);
        this.need = need;
    }

    /** Has those of the bundle's own tables made that are missing beside another. */
    static void requireOwnTables(List<OwnTable> wanted, Set<OwnTable> existing, TableName beside) {
        if (!existing.containsAll(wanted)) {
            throw new Interruption(new Attempt.NeedsOwnTables(
                    wanted.stream().filter(own -> !existing.contains(own)).toList(), beside));
        }
    }
}
