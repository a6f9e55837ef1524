package jsonload.writing.table.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.model.fault.Misfit;
import jsonload.model.type.ColumnType;
import jsonload.writing.database.Dialect;
import jsonload.writing.database.Sql;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/** Deletes the rows that a child table, and each table under it, has for some root rows. */
final class ChildDeleter {
    /** A power of two, so that few statements are prepared. A child without an index is searched once for so many. */
    private static final int KEYS_PER_STATEMENT = 256;

    private final Dialect dialect;
    private final WritePlan root;
    private final List<ChildDeleter> children;
    private final Table table;

    /** The statement before and after the test of the root's key. */
    private final String head;

    private final String tail;

    private final List<WritePlan.Child> path;

    /** A condition on one part of the root's key. It reads the root's own column unless a child holds the whole key. */
    private record Test(String column, String placeholder, int part, UnaryOperator<Object> converter) {}

    private final List<Test> tests = new ArrayList<>();

    /** The list has the children from the root down to this one. */
    ChildDeleter(Dialect dialect, WritePlan root, List<WritePlan.Child> path) {
        this.dialect = dialect;
        this.root = root;
        this.table = path.getLast().plan().table;
        this.children = path.getLast().plan().children.stream()
                .map(inner -> new ChildDeleter(
                        dialect,
                        root,
                        Stream.concat(path.stream(), Stream.of(inner)).toList()))
                .toList();

        StringBuilder before = new StringBuilder(dialect.delete(table) + " WHERE ");
        int queries = 0;
        int level = path.size();
        for (; level > 0 && !holdsKey(path.get(level - 1)); queries++) {
            WritePlan.Child child = path.get(level - 1);
            level = child.link().stream().mapToInt(LinkColumn::level).min().orElseThrow();
            before.append(lookUp(
                    child, level, level == 0 ? root.table : path.get(level - 1).plan().table));
        }
        this.path = path;
        this.head = before.toString();
        this.tail = ")".repeat(queries);
        for (int i = 0; i < root.key.length; i++) {
            addTests(i, level == 0 ? null : path.get(level - 1));
        }
    }

    private void addTests(int part, WritePlan.@Nullable Child holder) {
        TableColumn own = root.table.columns().get(root.key[part]);
        LinkColumn link = holder == null ? null : partFor(root.key[part], holder);
        TableColumn read = link == null
                ? own
                : requireNonNull(holder).plan().table.columns().get(link.column());
        Test test = new Test(
                dialect.quote(read.name()),
                read.stored().placeholder(),
                part,
                link == null ? value -> value : link.converter()::convert);
        tests.add(test);
        // A link with a looser collation would also find the children of another key. The catalog does not show every
        // difference between two loose collations, so only a foreign key is trusted to make them the same.
        boolean mayBeLooser =
                holder != null && !holder.hasForeignKey() && !read.has(TableColumn.Trait.COMPARES_EXACTLY);
        if (own.type() instanceof ColumnType.Text
                && read.type() instanceof ColumnType.Text
                && (mayBeLooser || read.comparesMoreLooselyThan(own))) {
            tests.add(new Test(
                    dialect.exactText(test.column), dialect.exactText(test.placeholder), part, test.converter));
        }
    }

    /** Whether a child's rows can be found by the root's key alone, without a look at the tables above. */
    private boolean holdsKey(WritePlan.Child child) {
        return IntStream.of(root.key).allMatch(column -> partFor(column, child) != null);
    }

    private static @Nullable LinkColumn partFor(int rootColumn, WritePlan.Child child) {
        return child.link().stream()
                .filter(part -> part.level() == 0 && part.parentColumn() == rootColumn)
                .findFirst()
                .orElse(null);
    }

    private String lookUp(WritePlan.Child child, int level, Table above) {
        List<LinkColumn> parts =
                child.link().stream().filter(part -> part.level() == level).toList();
        return "(%s) IN (SELECT %s FROM %s WHERE "
                .formatted(
                        dialect.each(
                                child.plan()
                                        .table
                                        .namesOf(parts.stream()
                                                .mapToInt(LinkColumn::column)
                                                .toArray()),
                                "%s",
                                ", "),
                        dialect.each(
                                above.namesOf(parts.stream()
                                        .mapToInt(LinkColumn::parentColumn)
                                        .toArray()),
                                "%s",
                                ", "),
                        dialect.quote(above.name()));
    }

    /** Each root is given by the values of its key. The deepest rows go first, since foreign keys may refer to the others. */
    void delete(List<List<Object>> roots, StatementWriter statements) throws SQLException {
        for (ChildDeleter inner : children) {
            inner.delete(roots, statements);
        }
        List<List<Object>> keys = roots.stream()
                .map(this::converted)
                // A key that the link cannot hold has no children.
                .filter(key -> key.stream().noneMatch(Misfit.class::isInstance))
                .toList();
        for (int from = 0, count; from < keys.size(); from += count) {
            count = Integer.highestOneBit(Math.min(keys.size() - from, KEYS_PER_STATEMENT));
            statements.run(
                    head + testOf(count) + tail,
                    keys.subList(from, from + count).stream()
                            .flatMap(List::stream)
                            .toList());
        }
    }

    /** Whether the database can compare each link with the columns above, here and in the tables below. */
    boolean canJoin() {
        return joinsParent(path) && children.stream().allMatch(ChildDeleter::canJoin);
    }

    private boolean joinsParent(List<WritePlan.Child> way) {
        WritePlan.Child child = way.getLast();
        return child.hasForeignKey()
                || child.link().stream().allMatch(part -> {
                    WritePlan above =
                            part.level() == 0 ? root : way.get(part.level() - 1).plan();
                    TableColumn own = child.plan().table.columns().get(part.column());
                    boolean isExact = own.has(TableColumn.Trait.COMPARES_EXACTLY)
                            && above.table.columns().get(part.parentColumn()).has(TableColumn.Trait.COMPARES_EXACTLY);
                    return part.converter().changesNothing()
                            && (isExact
                                    || part.parentColumn() == above.rowId
                                    || !(own.type() instanceof ColumnType.Text));
                });
    }

    /** Deletes the children of the root rows that meet a condition. Unless it {@link #canJoin}, all root rows must meet it. */
    void deleteWhere(String condition, Sql sql) throws SQLException {
        for (ChildDeleter inner : children) {
            inner.deleteWhere(condition, sql);
        }
        sql.execute(dialect.delete(table) + " WHERE " + under(path, condition));
    }

    /** A row whose link is null is no child, and stays. */
    private String under(List<WritePlan.Child> way, String condition) {
        WritePlan.Child child = way.getLast();
        int level = child.link().stream().mapToInt(LinkColumn::level).min().orElseThrow();
        if (level > 0) {
            return lookUp(child, level, way.get(level - 1).plan().table) + under(way.subList(0, level), condition)
                    + ")";
        } else if (joinsParent(way)) {
            return lookUp(child, 0, root.table) + condition + ")";
        }
        int[] link = child.link().stream()
                .filter(part -> part.level() == 0)
                .mapToInt(LinkColumn::column)
                .toArray();
        return dialect.each(child.plan().table.namesOf(link), "%s IS NOT NULL", " AND ");
    }

    private List<Object> converted(List<Object> key) {
        return tests.stream()
                .map(test -> test.converter.apply(key.get(test.part)))
                .toList();
    }

    private String testOf(int count) {
        if (tests.size() == 1) {
            return tests.getFirst().column + " IN ("
                    + String.join(", ", Collections.nCopies(count, tests.getFirst().placeholder)) + ")";
        }
        String one = tests.stream()
                .map(test -> test.column + " = " + test.placeholder)
                .collect(Collectors.joining(" AND ", "(", ")"));
        return String.join(" OR ", Collections.nCopies(count, one));
    }
}
