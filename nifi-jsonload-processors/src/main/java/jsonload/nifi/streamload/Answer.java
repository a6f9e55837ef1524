package jsonload.nifi.streamload;

import jsonload.planning.load.RowCounts;
import jsonload.reading.json.JsonOutput;

/** The JSON that Doris answers with. */
public record Answer(
        long transaction, String label, Status status, String message, RowCounts counts, long bytes, long millis) {
    public enum Status {
        SUCCESS("Success"),
        DUPLICATE("Label Already Exists"),
        FAIL("Fail");

        private final String text;

        Status(String text) {
            this.text = text;
        }
    }

    /** Doris calls bad rows filtered, and those that Where drops unselected. */
    public byte[] toJson() {
        JsonOutput json = new JsonOutput().put('{');
        json.key("TxnId").number(transaction).key("Label").string(label);
        json.key("Comment").string("").key("TwoPhaseCommit").string("false");
        json.key("Status").string(status.text).key("Message").string(message);
        if (status == Status.DUPLICATE) {
            json.key("ExistingJobStatus").string("FINISHED");
        }
        json.key("NumberTotalRows").number(counts.total());
        json.key("NumberLoadedRows").number(status == Status.SUCCESS ? counts.loaded() : 0);
        json.key("NumberFilteredRows").number(counts.rejected());
        json.key("NumberUnselectedRows").number(counts.filtered());
        json.key("LoadBytes").number(bytes).key("LoadTimeMs").number(millis);
        return json.put('}').put('\n').toBytes();
    }
}
