package jsonload.model.fault;

import java.io.Serial;
import java.time.DateTimeException;
import java.util.function.Supplier;

/** A property's value is wrong, alone or together with the others. */
public final class BadSetting extends LoadFailure {
    @Serial
    private static final long serialVersionUID = 1;

    private final String property;
    private final String reason;

    public BadSetting(String property, String reason) {
        super(property + " is invalid: " + reason);
        this.property = property;
        this.reason = reason;
    }

    /** Runs a parser that refuses its text with an IllegalArgumentException, and names the property at fault. */
    public static <T> T blaming(String property, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new BadSetting(property, String.valueOf(e.getMessage()));
        }
    }

    public String property() {
        return property;
    }

    public String reason() {
        return reason;
    }
}
