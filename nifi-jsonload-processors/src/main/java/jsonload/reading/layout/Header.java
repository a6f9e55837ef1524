package jsonload.reading.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jsonload.model.fault.Fault;
import jsonload.model.fault.LoadFailure;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.RawValues;
import jsonload.reading.extract.Finder;
import jsonload.reading.extract.Span;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.JsonContainer;
import jsonload.reading.json.JsonOutput;
import jsonload.reading.json.JsonValue;
import jsonload.reading.json.JsonValueReader;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.rows.EnvelopePath;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import jsonload.reading.rows.TextScanner;
import org.jspecify.annotations.Nullable;

/** Where the names of an array's elements come from. By default there is no header. */
interface Header {
    Header NONE = new Header() {};

    /** Takes the scanner's row, whose elements lie in this range, if it is a header rather than data. Tells whether it did. */
    default boolean takeCurrentRow(byte[] bytes, int from, int to) {
        return false;
    }

    /** The names for the current row, which are the same object while they hold. Null when its header is missing. */
    default @Nullable Positions positions(Positions otherwise) {
        return otherwise;
    }

    default Fault missing() {
        return new Fault(Fault.Kind.MISSING, "the document has no array of names at the path in Header");
    }

    default void skipDamaged(Fault damage) {}

    /** Makes a row's replay text hold the header. */
    default RowText addTo(RowText row) {
        return row;
    }

    /** Reads an array of strings, or of objects with a name. Null for anything else. */
    private static @Nullable Positions read(RowParser parser) {
        if (!(new JsonValueReader(DuplicateKeys.FIRST).read(parser) instanceof JsonContainer array)
                || array.isObject()) {
            return null;
        }
        List<String> names = new ArrayList<>();
        for (JsonValue element : array.elements()) {
            JsonValue name = element instanceof JsonContainer object && object.isObject()
                    ? object.members().getOrDefault("name", object)
                    : element;
            if (name instanceof JsonContainer) {
                return null;
            }
            names.add(name.type() == TokenType.NULL ? "c" + names.size() : name.text());
        }
        return new Positions(names, false);
    }

    /**
     * The first row. Where files were joined, it comes again: as a row of exactly its names in any order, or as the first row of a later
     * document that has all of them.
     */
    final class FirstRow implements Header {
        private final TextScanner scanner;
        private final boolean wrapsInArray;
        private @Nullable Positions positions;
        private byte[] elements = {};
        private Set<String> names = Set.of();
        private boolean hasOnlyStrings;
        private long document;

        FirstRow(TextScanner scanner, boolean wrapsInArray) {
            this.scanner = scanner;
            this.wrapsInArray = wrapsInArray;
        }

        @Override
        public boolean takeCurrentRow(byte[] bytes, int from, int to) {
            Positions known = positions;
            boolean startsDocument = scanner.document() != document && scanner.isInContainer();
            document = scanner.document();
            if (known != null && !startsDocument && !mayRepeat(bytes, from, to)) {
                return false;
            }
            Positions found = read(scanner.open());
            if (known == null && found == null) {
                throw bad("expected an array of names");
            } else if (found == null || (known != null && !isHeaderAgain(found.names(), startsDocument))) {
                return false;
            }
            names = Set.copyOf(found.names());
            positions = found;
            hasOnlyStrings = hasOnly(type -> type == TokenType.STRING);
            elements = Arrays.copyOfRange(bytes, from, to);
            return true;
        }

        /** A look at the first element spares reading most rows again. */
        private boolean mayRepeat(byte[] bytes, int from, int to) {
            if (to == from || (hasOnlyStrings && bytes[from] != '"' && bytes[from] != '\'')) {
                return false;
            }
            RowParser row = scanner.open();
            return !row.next()
                    || row.token().isContainer()
                    || row.token() == TokenType.NULL
                    || names.contains(row.tokenText());
        }

        /** Whether a later row repeats the header. It fails the input when the row could be either a header or data. */
        private boolean isHeaderAgain(List<String> found, boolean startsDocument) {
            // A later row of numbers or truth values alone is data, even where the header was spelt so.
            if (hasOnly(type -> type != TokenType.STRING && !type.isContainer())
                    || Collections.disjoint(names, found)) {
                return false;
            }
            boolean hasAll = Set.copyOf(found).containsAll(names);
            if (startsDocument && !hasAll) {
                throw new LoadFailure(
                        "Line %s may be a row or a Header: it starts a document, and has some of the names %s but not all. Load the files one by one"
                                .formatted(
                                        scanner.row().line(),
                                        Fault.list(requireNonNull(positions).names())));
            }
            return hasAll
                    && (startsDocument
                            || found.size() == requireNonNull(positions).names().size());
        }

        private boolean hasOnly(Predicate<TokenType> kind) {
            RowParser row = scanner.open();
            while (row.next()) {
                if (!kind.test(row.token())) {
                    return false;
                }
                row.skipValue();
            }
            return true;
        }

        @Override
        public @Nullable Positions positions(Positions otherwise) {
            return positions;
        }

        @Override
        public void skipDamaged(Fault damage) {
            document = scanner.document();
            if (positions == null) {
                throw bad(damage.reason());
            }
        }

        private static LoadFailure bad(String reason) {
            return new LoadFailure("The first row is to be the Header, and is bad: " + reason);
        }

        @Override
        public RowText addTo(RowText row) {
            return row.with(
                    row.number(),
                    row.replay()
                            .afterRow(
                                    new JsonOutput()
                                            .put('[')
                                            .raw(elements)
                                            .put(']')
                                            .toBytes(),
                                    wrapsInArray),
                    row.member());
        }
    }

    /** A ^ path, which has this index among the scanner's. */
    final class InEnvelope implements Header {
        private final RowScanner scanner;
        private final int index;
        private final Finder finder;
        private final RowParser parser;
        private @Nullable Object member;
        private @Nullable Positions positions;

        InEnvelope(RowScanner scanner, int index, EnvelopePath path, RowParser parser) {
            this.scanner = scanner;
            this.index = index;
            this.finder = new Finder(path.rest(), DuplicateKeys.REJECT);
            this.parser = parser;
        }

        @Override
        public @Nullable Positions positions(Positions otherwise) {
            if (scanner.envelopeMember(index) != member) {
                member = scanner.envelopeMember(index);
                Object found = member instanceof byte[] bytes
                        ? finder.findIn(bytes, parser, new DecodeContext(true, RawValues.NONE))
                        : null;
                positions = found instanceof Span span ? read(span.open(parser)) : null;
            }
            return positions;
        }
    }
}
