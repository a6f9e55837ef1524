package jsonload.load;

import java.util.List;
import jsonload.path.JsonPath;
import org.apache.nifi.serialization.record.DataType;
import org.jspecify.annotations.Nullable;

/** The shaping options, compiled as far as they can be without the data. Threads share a plan. */
public sealed interface Plan permits GivenPlan, InferringPlan {
    /** A source field or derived column, in words. A null type is left to inference. */
    record Mapping(
            String from,
            String column,
            @Nullable DataType type,
            boolean kept,
            @Nullable JsonPath path) {}

    /** With {@code failsEarly}, an inferring load that is going to fail does so before its first record. */
    Load open(Input input, Sieve sieve, boolean failsEarly);

    /** What feeds each column, as far as that is known without data. */
    List<Mapping> mappings();
}
