package jsonload.nifi;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import jsonload.model.fault.Fault;
import jsonload.planning.load.RowCounts;
import jsonload.planning.plan.Gaps;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The one warning for a FlowFile. It quotes no row. */
final class Summary {
    private Summary() {}

    /** Empty when there is nothing to warn of. The fate is what became of the bad rows. */
    static String of(RowCounts counts, String fate, Gaps gaps) {
        if (counts.rejected() == 0 && counts.nulled() == 0 && gaps.isEmpty()) {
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
            sentences.add(ofNulled(counts));
        }
        of(gaps).forEach(sentences::add);
        return sentences.toString();
    }

    static List<String> of(Gaps gaps) {
        List<String> sentences = new ArrayList<>();
        if (gaps.suggested() != null) {
            sentences.add(Gaps.suggesting(gaps.suggested()));
        }
        if (!gaps.unmatched().isEmpty()) {
            sentences.add(
                    "No row had the columns " + Fault.list(gaps.unmatched()) + "; check their spelling or their paths");
        }
        if (!gaps.ignoredKeys().isEmpty()) {
            sentences.add("The table has no column for the keys " + Fault.list(gaps.ignoredKeys())
                    + ", so their values were not loaded; see Unknown Fields and Table Changes");
        }
        return sentences;
    }

    static String ofNulled(RowCounts counts) {
        return counts.nulled() + " values did not fit and became null, because Strict Mode is off";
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
