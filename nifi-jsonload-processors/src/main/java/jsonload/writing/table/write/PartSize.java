package jsonload.writing.table.write;

/**
 * Chooses how many rows to try at once. A part that fails is work lost, so its size follows the distance between refused rows. That
 * keeps the time linear, and it bounds the numbers that a table's counter gives to rows which are then undone.
 */
final class PartSize {
    private static final int RATIO = 4;

    private final boolean usesUpCounter;
    private boolean anyFailure;
    private boolean errorsNameRows;

    /** The rows that were written since the last one that was refused. */
    private long run;

    private long usualRun;

    /** The rows that are to be tried next, whatever the distance is. */
    private int expected;

    /** With {@code usesUpCounter}, each try of a row takes a number from a counter. */
    PartSize(boolean usesUpCounter) {
        this.usesUpCounter = usesUpCounter;
    }

    /** The number of rows to try next. It is twice as large when errors name their row, since no search for that row is needed then. */
    int get() {
        long distance = Math.max(run, usualRun);
        long size = usesUpCounter ? distance / RATIO : errorsNameRows ? distance : distance / 2;
        return anyFailure ? Math.clamp(Math.max(size, expected), 1, Integer.MAX_VALUE) : Integer.MAX_VALUE;
    }

    void written(int rows) {
        run += rows;
        expected = Math.max(expected - rows, 0);
    }

    /** So many rows are likely to be good. */
    void expect(int rows) {
        expected = rows;
    }

    /** A part of several rows has failed. */
    void failed(boolean namedItsRow) {
        anyFailure = true;
        errorsNameRows = namedItsRow;
        expected = 0;
    }

    /** A row has been refused, or some have been found to need parts of their own. */
    void endRun() {
        anyFailure = true;
        usualRun = usualRun == 0 ? run : (usualRun + run) / 2;
        run = 0;
        expected = 0;
    }
}
