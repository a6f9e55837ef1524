package jsonload.reading.json;

import org.jspecify.annotations.Nullable;

/** The parsers that read parts of a {@link RowParser}'s row while it stays where it is. Each is made when it is first needed. */
final class InnerParsers {
    private final RowParser outer;
    private @Nullable RowParser nested;
    private @Nullable RowParser forContainers;
    private @Nullable RowParser routedScalars;
    private @Nullable RowParser routedContainers;

    InnerParsers(RowParser outer) {
        this.outer = outer;
    }

    /** See {@link RowParser#nested}. */
    RowParser nested() {
        if (nested == null) {
            nested = outer.newInner();
        }
        return nested;
    }

    /** The parser of containers, which may open themselves while the nested parser is in use. */
    RowParser forContainers() {
        if (forContainers == null) {
            forContainers = outer.newInner();
        }
        return forContainers;
    }

    /** The parser in which a router shows scalars. */
    RowParser routedScalars() {
        if (routedScalars == null) {
            routedScalars = outer.newInner();
        }
        return routedScalars;
    }

    /** The parser with which a router opens the containers that it reads whole. */
    RowParser routedContainers() {
        if (routedContainers == null) {
            routedContainers = outer.newInner();
        }
        return routedContainers;
    }

    void close() {
        close(nested);
        close(forContainers);
        close(routedScalars);
        close(routedContainers);
    }

    private static void close(@Nullable RowParser parser) {
        if (parser != null) {
            parser.close();
        }
    }
}
