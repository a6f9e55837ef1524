package jsonload.planning.source;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import jsonload.reading.rows.EnvelopePath;
import jsonload.reading.rows.Layout;
import jsonload.reading.rows.RowScanner;
import org.jspecify.annotations.Nullable;

/** One component's Source Format, with what it has learnt of its inputs. Threads share it. */
public final class Source {
    private final SourceFormat format;
    private final @Nullable ConnectSchemas schemas;
    private final @Nullable FormatHint hint;

    /** With {@code hints}, the user could have chosen another format, and is told once if the input looks like one. */
    public Source(SourceFormat format, boolean hints) {
        this.format = format;
        this.schemas = format.hasSchemas() ? new ConnectSchemas(format == SourceFormat.DEBEZIUM) : null;
        this.hint = hints && format == SourceFormat.PLAIN ? new FormatHint() : null;
    }

    /** The function opens the scanner of the rows as they are written, with these ^ paths. */
    public RowScanner scan(Function<List<EnvelopePath>, RowScanner> written, List<EnvelopePath> paths, Layout layout) {
        if (format == SourceFormat.PLAIN) {
            return written.apply(paths);
        }
        Unwrapper unwrapper = switch (format) {
            case MONGODB -> new ExtendedJson();
            case DYNAMODB -> new DynamoItems(new EventMembers(paths));
            case DEBEZIUM -> new DebeziumEvents(requireNonNull(schemas), new EventMembers(paths));
            default -> new ConnectMessages(requireNonNull(schemas));
        };
        return new UnwrappingScanner(written.apply(format.hasEvents() ? List.of() : paths), unwrapper, layout);
    }

    public boolean isPlain() {
        return format == SourceFormat.PLAIN;
    }

    public boolean hasSchemas() {
        return format.hasSchemas();
    }

    /** The format that a plain text seems to have, unless that has been told already. */
    public @Nullable SourceFormat suggest(Supplier<byte[]> head) {
        return hint == null ? null : hint.suggest(head);
    }
}
