package jsonload.reading.rows;

/** Where bad text stops: its {@code end}, and where reading resumes. */
record Extent(long end, long resume, Ending ending) {
    enum Ending {
        /** At the row's own bracket, or at the end of text that opens none. */
        WHOLE,
        /** With brackets still open. */
        CUT,
        INPUT_ENDED
    }

    static Extent whole(long end) {
        return new Extent(end, end, Ending.WHOLE);
    }

    static Extent cut(long end) {
        return new Extent(end, end, Ending.CUT);
    }
}
