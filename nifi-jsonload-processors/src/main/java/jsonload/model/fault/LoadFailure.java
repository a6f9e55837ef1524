package jsonload.model.fault;

import java.io.Serial;

/** The input as a whole cannot be loaded. The message is written for the user. */
public class LoadFailure extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public LoadFailure(String message) {
        super(message);
    }
}
