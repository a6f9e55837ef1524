package jsonload.reading.layout;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.util.List;
import java.util.function.Function;
import jsonload.model.fault.Fault;
import jsonload.reading.input.Archive;
import jsonload.reading.json.RowParser;
import jsonload.reading.rows.RowScanner;
import jsonload.reading.rows.RowText;
import org.jspecify.annotations.Nullable;

/** The rows of an archive's files. Each file is an input of its own, but rows and documents are numbered through. */
public final class ArchiveScanner implements RowScanner {
    private final Archive archive;
    private final Function<InputStream, RowScanner> scanners;
    private @Nullable RowScanner rows;
    private @Nullable String member;
    private long number;
    private long earlierDocuments;
    private boolean ended;

    public ArchiveScanner(Archive archive, Function<InputStream, RowScanner> scanners) {
        this.archive = archive;
        this.scanners = scanners;
    }

    @Override
    public boolean next() {
        while (!ended && (rows == null || !rows.next())) {
            earlierDocuments = rows == null ? 0 : document();
            close();
            member = archive.nextFile();
            ended = member == null;
            rows = ended ? null : scanners.apply(archive.content());
        }
        number++;
        return !ended;
    }

    @Override
    public @Nullable Fault damage() {
        return requireNonNull(rows).damage();
    }

    @Override
    public RowText keep() {
        RowText row = requireNonNull(rows).keep();
        return row.with(number, row.replay(), member);
    }

    @Override
    public RowParser open() {
        return requireNonNull(rows).open();
    }

    @Override
    public @Nullable Object envelopeMember(int path) {
        return requireNonNull(rows).envelopeMember(path);
    }

    @Override
    public long document() {
        return earlierDocuments + requireNonNull(rows).document();
    }

    @Override
    public List<Object> pathToRow() {
        return requireNonNull(rows).pathToRow();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }
}
