package jsonload.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jsonload.reading.layout.Outline;
import org.jspecify.annotations.Nullable;

/** A table or a set of records, with the first of the rows that a sample gives it. */
public final class Grid {
    static final int MAX_ROWS = 100;

    public enum State {
        /** It is in the database and stays as it is, or is no part of a database. */
        SAME,
        NEW,
        WIDENED
    }

    /**
     * A column, with what feeds it in words.
     *
     * @param formerType the type that a column has before it is widened
     */
    public record Heading(
            String name,
            String type,
            @Nullable String from,
            State state,
            @Nullable String formerType,
            boolean isKey) {}

    /** A row that deletes has only its key. */
    public record Row(List<Cell> cells, boolean deletes) {}

    /** Null for records. */
    public final @Nullable String table;

    /** For a child table, the place of its elements in the row. */
    public final @Nullable String array;

    public final State state;
    public final List<Heading> headings;
    public final List<Row> rows = new ArrayList<>();
    private long total;

    Grid(@Nullable String table, @Nullable String array, State state, List<Heading> headings) {
        this.table = table;
        this.array = array;
        this.state = state;
        this.headings = headings;
    }

    /** Counts a row, and makes it only if it is among the first. */
    void add(Supplier<Row> row) {
        if (total++ < MAX_ROWS) {
            rows.add(row.get());
        }
    }

    /** Counts rows that are not shown. */
    void countMore(long count) {
        total += count;
    }

    public long total() {
        return total;
    }

    /** The shapes of the objects and arrays that the first rows have in some of the columns. */
    Stream<Outline> nestedValues(Predicate<Heading> column) {
        return IntStream.range(0, headings.size())
                .filter(i -> column.test(headings.get(i)))
                .boxed()
                .flatMap(i -> rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.cells.get(i).outline())));
    }
}
