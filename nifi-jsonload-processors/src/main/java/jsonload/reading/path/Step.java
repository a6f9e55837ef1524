package jsonload.reading.path;

import java.util.List;
import java.util.stream.Stream;

/** One step of a path. */
public sealed interface Step {
    record Key(String name) implements Step {}

    /** A negative index counts from the end. */
    record Index(int index) implements Step {}

    /** Every element of an array. */
    record Each() implements Step {}

    /** Every member of an object. */
    record Members() implements Step {}

    default boolean isInObject() {
        return this instanceof Key || this instanceof Members;
    }

    default boolean fansOut() {
        return this instanceof Each || this instanceof Members;
    }

    /** A path with one more step. */
    static List<Step> append(List<Step> path, Step last) {
        return Stream.concat(path.stream(), Stream.of(last)).toList();
    }
}
