package jsonload.planning.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a number counts since 1970. */
public enum EpochUnit {
    SECONDS(0),
    MILLIS(3),
    MICROS(6),
    NANOS(9);

    private static final BigDecimal FIRST_SECOND =
            BigDecimal.valueOf(Instant.parse("0001-01-01T00:00:00Z").getEpochSecond());
    private static final BigDecimal END_SECOND =
            BigDecimal.valueOf(Instant.parse("9999-12-31T23:59:59Z").getEpochSecond() + 1);
    private static final int NANO_DIGITS = 9;

    private final int digits;

    EpochUnit(int digits) {
        this.digits = digits;
    }

    /** How many digits after the second it counts. */
    public int digits() {
        return digits;
    }

    /** Null outside the years 1 to 9999. */
    public @Nullable Instant toInstant(BigDecimal count) {
        BigDecimal seconds = count.scaleByPowerOfTen(-digits);
        if (seconds.compareTo(FIRST_SECOND) < 0 || seconds.compareTo(END_SECOND) >= 0) {
            return null;
        }
        if (seconds.signum() == 0 || seconds.precision() - seconds.scale() < -NANO_DIGITS) {
            return Instant.EPOCH;
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.DOWN);
        return Instant.ofEpochSecond(
                whole.longValue(),
                seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue());
    }
}
