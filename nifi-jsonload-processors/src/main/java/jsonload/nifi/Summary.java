package jsonload.nifi;

import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import jsonload.planning.load.RowCounts;
import jsonload.planning.plan.Mismatches;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The one warning for a FlowFile. It quotes no row. */
final class Summary {
    private Summary() {}

    /** Empty when there is nothing to warn of. The fate is what became of the bad rows. */
    static String of(RowCounts counts, String fate, Mismatches mismatches) {
        if (counts.rejected() == 0 && counts.nulled() == 0 && mismatches.isEmpty()) {
            return "";
        }
        StringJoiner sentences = new StringJoiner(". ");
        if (counts.rejected() > 0) {
            sentences.add("%s of %s rows were %s. The first is %s"
                    .formatted(
                            counts.rejected(),
                            counts.total(),
                            fate,
                            counts.firstRejects().getFirst()));
        }
        if (counts.nulled() > 0) {
            sentences.add(counts.describeNulled());
        }
        mismatches.sentences().forEach(sentences::add);
        return sentences.toString();
    }

    static String of(Throwable fault) {
        return ExceptionUtils.getThrowableList(fault).stream()
                .filter(each -> !(each instanceof UncheckedIOException))
                .map(each -> each instanceof Error
                        ? each.toString()
                        : Objects.requireNonNullElse(
                                each.getMessage(), each.getClass().getSimpleName()))
                .distinct()
                .collect(Collectors.joining(": "));
    }
}
