package jsonload.planning.load;

import jsonload.planning.plan.RowValidator;

/** Reads the sound rows of a pass, and gives the good ones to a sink. */
public interface RowFeed extends RowValidator {
    /** Gives on the row that it has just found good, and tells whether a sink has taken it. It counts a row that none takes. */
    boolean deliver(RowAccounting accounting);

    /** Whether any row so far has been taken or filtered. */
    boolean anyGoodRow();
}
