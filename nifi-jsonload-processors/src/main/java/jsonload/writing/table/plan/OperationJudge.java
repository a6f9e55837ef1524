package jsonload.writing.table.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.source.Change;
import jsonload.model.type.Storage;
import jsonload.planning.decode.Field;
import jsonload.planning.decode.Fields;
import jsonload.planning.expression.Condition;
import jsonload.planning.expression.Evaluation;
import jsonload.planning.expression.Expr;
import jsonload.planning.expression.Uncomputable;
import jsonload.planning.option.Options;
import jsonload.planning.plan.RowJudge;
import jsonload.planning.plan.Verdict;
import jsonload.planning.plan.WholeRowJudge;
import jsonload.writing.table.write.VersionColumn;
import org.jspecify.annotations.Nullable;

/**
 * Judges the rows for a table. A row that Where drops may lack what the table needs. A row that deletes its key needs no other
 * column, so only the key and the version can make it bad.
 */
public final class OperationJudge implements RowJudge {
    private final RowJudge wholeRows;
    private final @Nullable Condition deleteWhen;
    private final @Nullable Condition where;
    private final BitSet key = new BitSet();
    private final Fields keyFields;
    private final Fields optionalFields;
    private final int deleteSlot;
    private final @Nullable MirrorJudge mirror;
    private final @Nullable VersionColumn versions;

    /** {@code mirror} is null unless the rows are change events that may change stored rows. */
    public OperationJudge(
            Compiler compiler,
            @Nullable Expr deleteWhen,
            List<Integer> keyColumns,
            @Nullable VersionColumn versions,
            @Nullable MirrorJudge mirror) {
        this.versions = versions;
        this.mirror = mirror;
        this.wholeRows = new WholeRowJudge(compiler);
        this.where = compiler.where();
        this.deleteWhen = deleteWhen == null ? null : compiler.condition(Options.DELETE_WHEN, deleteWhen);
        this.deleteSlot = deleteWhen == null && mirror == null ? -1 : compiler.newSlot();
        keyColumns.forEach(key::set);
        List<Field> needed = new ArrayList<>();
        List<Field> optional = new ArrayList<>();
        for (Field field : compiler.fields()) {
            Storage storage = field.storage();
            needed.add(
                    key.get(needed.size())
                            ? new Field(
                                    field.name(),
                                    field.decoder(),
                                    field.nullable(),
                                    null,
                                    storage == null ? null : new Storage(storage.sqlType(), false, storage.check()))
                            : new Field(field.name(), field.decoder(), true, null, null));
            optional.add(new Field(field.name(), field.decoder(), true, field.fallback(), storage));
        }
        this.keyFields = new Fields(needed);
        this.optionalFields = new Fields(optional);
    }

    /** Whether a row that this has judged deletes its key. */
    boolean deletes(@Nullable Object[] slots) {
        return deleteSlot >= 0 && slots[deleteSlot] != null;
    }

    @Override
    public Verdict judge(Evaluation row) {
        Verdict verdict = judgeValues(row);
        Fault fault = versions == null || verdict.fault() != null || verdict.isFiltered()
                ? null
                : versions.faultOf(row.slots());
        return fault == null ? verdict : Verdict.bad(fault);
    }

    private Verdict judgeValues(Evaluation row) {
        Change change = mirror == null ? Change.ROW : row.context().source().change();
        Verdict ofEvent = mirror == null ? null : mirror.judge(row.context().source());
        if (ofEvent != null) {
            return ofEvent;
        } else if (change == Change.TRUNCATE) {
            return judgeTruncate(row);
        }
        try {
            if (change == Change.DELETE || (deleteWhen != null && deleteWhen.isTrue(row))) {
                return judgeDelete(row);
            }
        } catch (Uncomputable e) {
            return Verdict.uncomputable(Options.DELETE_WHEN, e);
        }
        Verdict verdict = wholeRows.judge(row);
        return verdict.fault() != null && verdict.fault().kind() == Fault.Kind.MISSING && filtersIncomplete(row)
                ? Verdict.FILTERED
                : verdict;
    }

    /** A truncate event has no row, so only Where and the event's version are checked. */
    private Verdict judgeTruncate(Evaluation row) {
        @Nullable Object[] slots = row.slots();
        slots[deleteSlot] = Boolean.TRUE;
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] instanceof Misfit) {
                slots[i] = null;
            }
        }
        try {
            return where != null && where.isFalse(row) ? Verdict.FILTERED : Verdict.GOOD;
        } catch (Uncomputable e) {
            return Verdict.uncomputable(Options.WHERE, e);
        }
    }

    /** A delete seldom has the columns that Where reads, so a null does not drop it. */
    private Verdict judgeDelete(Evaluation row) {
        @Nullable Object[] slots = row.slots();
        slots[deleteSlot] = Boolean.TRUE;
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] instanceof Misfit && !key.get(i)) {
                slots[i] = null;
            }
        }
        Misfit misfit = keyFields.complete(slots, row.parser(), row.context());
        if (misfit != null && misfit.kind() != Fault.Kind.MISSING) {
            return Verdict.bad(misfit.toFault());
        }
        try {
            clearMissing(slots);
            return where != null && where.isFalse(row)
                    ? Verdict.FILTERED
                    : misfit == null ? Verdict.GOOD : Verdict.bad(misfit.toFault());
        } catch (Uncomputable e) {
            return misfit == null ? Verdict.uncomputable(Options.WHERE, e) : Verdict.bad(misfit.toFault());
        }
    }

    @Override
    public boolean filtersIncomplete(Evaluation row) {
        if (where == null) {
            return false;
        }
        clearMissing(row.slots());
        try {
            return optionalFields.complete(row.slots(), row.parser(), row.context()) == null && !where.isTrue(row);
        } catch (Uncomputable e) {
            return false;
        }
    }

    private static void clearMissing(@Nullable Object[] slots) {
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] == Misfit.MISSING || slots[i] == Misfit.NULL_NOT_ALLOWED) {
                slots[i] = null;
            }
        }
    }
}
