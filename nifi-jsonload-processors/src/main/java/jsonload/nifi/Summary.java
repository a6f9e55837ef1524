package jsonload.nifi;

import java.util.List;
import java.util.StringJoiner;
import jsonload.load.Tally;
import jsonload.values.Stray;

/** The one warning for a FlowFile. It quotes no row. */
final class Summary {
    private Summary() {}

    /** Empty when there is nothing to warn of. The fate is what became of the bad rows. */
    static String of(Tally tally, String fate, List<String> unmatched) {
        if (tally.rejected() == 0 && tally.nulled() == 0 && unmatched.isEmpty()) {
            return "";
        }
        StringJoiner sentences = new StringJoiner(". ");
        if (tally.rejected() > 0) {
            sentences.add("%s of %s rows were %s. The first is %s"
                    .formatted(
                            tally.rejected(),
                            tally.total(),
                            fate,
                            tally.firstRejects().getFirst()));
        }
        if (tally.nulled() > 0) {
            sentences.add(tally.nulled() + " values did not fit and became null, because Strict Mode is off");
        }
        if (!unmatched.isEmpty()) {
            sentences.add(ofUnmatched(unmatched));
        }
        return sentences.toString();
    }

    static String ofUnmatched(List<String> columns) {
        return "No row had the columns " + Stray.list(columns) + "; check their spelling or their paths";
    }
}
