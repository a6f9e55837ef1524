package jsonload.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jsonload.decode.Field;
import jsonload.decode.Fields;
import jsonload.expression.Condition;
import jsonload.expression.Evaluation;
import jsonload.expression.Expr;
import jsonload.expression.Uncomputable;
import jsonload.fault.Misfit;
import jsonload.option.Options;
import jsonload.plan.RowJudge;
import jsonload.plan.Verdict;
import jsonload.plan.WholeRowJudge;
import jsonload.type.Storage;
import org.jspecify.annotations.Nullable;

/** Judges the rows for a table, of which some may delete their key. Such a row needs no other column, so only the key can make it bad. */
final class ChangeJudge implements RowJudge {
    private final RowJudge wholeRows;
    private final Condition deleteWhen;
    private final @Nullable Condition where;
    private final BitSet key = new BitSet();
    private final Fields keyFields;
    private final int deleteSlot;

    ChangeJudge(Compiler compiler, Expr deleteWhen, List<Integer> keyColumns) {
        this.wholeRows = new WholeRowJudge(compiler);
        this.where = compiler.where();
        this.deleteWhen = compiler.condition(Options.DELETE_WHEN, deleteWhen);
        this.deleteSlot = compiler.newSlot();
        keyColumns.forEach(key::set);
        List<Field> needed = new ArrayList<>();
        for (Field field : compiler.fields()) {
            Storage storage = field.storage();
            needed.add(
                    key.get(needed.size())
                            ? new Field(
                                    field.name(),
                                    field.decoder(),
                                    false,
                                    null,
                                    storage == null ? null : new Storage(storage.sqlType(), false, storage.check()))
                            : new Field(field.name(), field.decoder(), true, null, null));
        }
        this.keyFields = new Fields(needed);
    }

    /** Whether a row that this has judged deletes its key. */
    boolean deletes(@Nullable Object[] slots) {
        return slots[deleteSlot] != null;
    }

    @Override
    public Verdict judge(Evaluation row) {
        try {
            if (!deleteWhen.isTrue(row)) {
                return wholeRows.judge(row);
            }
        } catch (Uncomputable e) {
            return Verdict.uncomputable(Options.DELETE_WHEN, e);
        }
        @Nullable Object[] slots = row.slots();
        slots[deleteSlot] = Boolean.TRUE;
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] instanceof Misfit && !key.get(i)) {
                slots[i] = null;
            }
        }
        Misfit misfit = keyFields.complete(slots, row.parser(), row.context());
        try {
            return misfit != null
                    ? Verdict.bad(misfit.toFault())
                    : where == null || where.isTrue(row) ? Verdict.GOOD : Verdict.FILTERED;
        } catch (Uncomputable e) {
            return Verdict.uncomputable(Options.WHERE, e);
        }
    }
}
