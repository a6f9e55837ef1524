package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jsonload.model.fault.Misfit;
import jsonload.model.value.Slots;
import jsonload.writing.database.Database;
import jsonload.writing.database.Table;
import org.jspecify.annotations.Nullable;

/** Inserts the rows of one child table, and has those under it inserted. */
final class ChildWriter implements AutoCloseable {
    /** When a row is written alone and has at most this many children, they are inserted one by one, so that an error shows which is at fault. */
    private static final int MAX_APART = 16;

    /**
     * Where an error has come from.
     *
     * @param root the index of the root row at fault, or -1
     * @param row one of the rows of the statement that has failed
     * @param isExact whether it is the one at fault
     */
    record Failure(int root, String place, StatementWriter statements, PendingRow row, boolean isExact) {}

    private final WritePlan.Child child;
    private final WritePlan plan;
    private final StatementWriter statements;
    private final RowWriter rows;
    private final List<ChildWriter> children;
    private final boolean needsRowsApart;

    /** The rows that are being written, or that have just failed. */
    private List<LinkedRow> underWay = List.of();

    private boolean isInWriter;

    /** Once an error has named no row, all the children of a lone row go one by one. */
    private boolean hasVagueErrors;

    /** The rows that have been sent ahead of their parents. */
    private final List<LinkedRow> ahead = new ArrayList<>();

    private final List<PendingRow> rowsAhead = new ArrayList<>();

    ChildWriter(Database database, WritePlan.Child child) {
        this.child = child;
        this.plan = child.plan();
        this.statements = new StatementWriter(database, plan);
        this.rows = plan.writesRowsApart() ? statements : new BulkWriter(database, plan, statements);
        this.children = plan.children.stream()
                .map(inner -> new ChildWriter(database, inner))
                .toList();
        this.needsRowsApart = plan.mayGenerateLink() || plan.writesRowByRow();
    }

    /** Whether its rows may be stored before their parents: no trigger or foreign key sees the order, and every parent has their link. */
    boolean canGoAhead(WritePlan root) {
        return !child.hasForeignKey()
                && !needsRowsApart
                && !plan.table.has(Table.Trait.HAS_UNKNOWN_DEPENDENTS)
                && !plan.table.has(Table.Trait.TRIGGERS)
                && !root.table.has(Table.Trait.TRIGGERS)
                && child.link().stream()
                        .allMatch(part -> part.converter().changesNothing()
                                && (part.parentColumn() == root.rowId
                                        || root.table
                                                .columns()
                                                .get(part.parentColumn())
                                                .isRequired()));
    }

    /** Lets the database start on the children of more rows. */
    void sendAhead(List<LinkedRow> parents) throws SQLException {
        for (LinkedRow line : linesOf(parents)) {
            ahead.add(line);
            rowsAhead.add(line.row());
        }
        rows.sendAhead(rowsAhead);
    }

    /** Inserts all that have been sent ahead, and gives them. */
    List<LinkedRow> finishAhead() throws SQLException {
        List<LinkedRow> lines = List.copyOf(ahead);
        ahead.clear();
        rowsAhead.clear();
        insertTogether(lines);
        return lines;
    }

    /** Inserts the children of these rows, and gives the number of rows that are stored at all levels. */
    long insert(List<LinkedRow> parents, boolean isLoneRow) throws SQLException {
        List<LinkedRow> lines = linesOf(parents);
        if (needsRowsApart || (isLoneRow && (lines.size() <= MAX_APART || hasVagueErrors))) {
            List<LinkedRow> stored = insertApart(lines);
            return stored.size() + insertUnder(stored, isLoneRow);
        }
        int dropped = insertTogether(lines);
        return lines.size() - dropped + insertUnder(lines, isLoneRow);
    }

    /** The same for the children of rows of this table. */
    long insertUnder(List<LinkedRow> lines, boolean isLoneRow) throws SQLException {
        long stored = 0;
        for (ChildWriter inner : children) {
            stored += inner.insert(lines, isLoneRow);
        }
        return stored;
    }

    private List<LinkedRow> linesOf(List<LinkedRow> parents) throws SQLException {
        List<LinkedRow> lines = new ArrayList<>();
        for (LinkedRow parent : parents) {
            for (PendingRow row :
                    Objects.requireNonNullElse(parent.row().childrenIn(child.index()), List.<PendingRow>of())) {
                lines.add(linked(new LinkedRow(row, row.slots(), parent, child.place(), parent.root())));
            }
        }
        return lines;
    }

    private LinkedRow linked(LinkedRow line) throws SQLException {
        for (int i = 0; i < child.link().size(); i++) {
            LinkColumn part = child.link().get(i);
            Object above = Slots.unwrap(line.at(part.level()).values()[part.parentColumn()]);
            Object value = above == null
                    ? null
                    : above instanceof LinkedRow.StoredText(String text)
                            ? part.converter().parse(text)
                            : part.converter().convert(above);
            if (value == null || value instanceof Misfit) {
                underWay = List.of(line);
                isInWriter = false;
                String reason = value instanceof Misfit misfit
                        ? misfit.toFault().reason()
                        : "its parent has no value for the link "
                                + plan.table.columns().get(part.column()).name();
                throw new RowRefusal(reason);
            }
            line.values()[part.column()] = value;
        }
        return line;
    }

    /** Gives the rows that are stored. */
    private List<LinkedRow> insertApart(List<LinkedRow> lines) throws SQLException {
        List<LinkedRow> stored = new ArrayList<>();
        isInWriter = false;
        for (LinkedRow line : lines) {
            underWay = List.of(line);
            if (plan.generatesLink(line.row())) {
                @Nullable String[] values = statements.insertReturning(line.row(), plan.linked);
                stored.addAll(values == null ? List.of() : List.of(line.withStored(plan, values)));
            } else if (statements.write(List.of(line.row())) == 0) {
                stored.add(line);
            }
        }
        underWay = List.of();
        return stored;
    }

    /** Gives the number of rows that a trigger has dropped. */
    private int insertTogether(List<LinkedRow> lines) throws SQLException {
        List<PendingRow> all = lines.stream().map(LinkedRow::row).toList();
        int dropped = 0;
        isInWriter = true;
        for (int from = 0; from < all.size(); from += underWay.size()) {
            underWay = lines.subList(from, from + rows.startPart(all.subList(from, all.size())));
            dropped += rows.write(all.subList(from, from + underWay.size()));
        }
        underWay = List.of();
        return dropped;
    }

    /** Ends what an error has left open. Null unless it has come from this table or one under it. */
    @Nullable
    Failure recover(SQLException error) throws SQLException {
        List<LinkedRow> failed = underWay;
        underWay = List.of();
        if (failed.isEmpty()) {
            return recover(children, error);
        }
        RowWriter.Suspect suspect = (isInWriter ? rows : statements).recover(error);
        LinkedRow line = failed.size() == 1
                ? failed.getFirst()
                : suspect != null && suspect.index() < failed.size() ? failed.get(suspect.index()) : null;
        if (line != null) {
            return new Failure(line.root(), line.place(), statements, line.row(), true);
        }
        hasVagueErrors = true;
        LinkedRow first = failed.getFirst();
        boolean haveOneParent = first.parent() == failed.getLast().parent();
        return new Failure(
                first.root() == failed.getLast().root() ? first.root() : -1,
                haveOneParent ? requireNonNull(first.parent()).placeOf(child.place()) : child.place(),
                statements,
                first.row(),
                false);
    }

    static @Nullable Failure recover(List<ChildWriter> writers, SQLException error) throws SQLException {
        Failure failure = null;
        for (int i = 0; failure == null && i < writers.size(); i++) {
            failure = writers.get(i).recover(error);
        }
        return failure;
    }

    static void close(List<ChildWriter> writers) throws SQLException {
        for (ChildWriter writer : writers) {
            writer.close();
        }
    }

    @Override
    public void close() throws SQLException {
        try (rows) {
            close(children);
        }
    }
}
