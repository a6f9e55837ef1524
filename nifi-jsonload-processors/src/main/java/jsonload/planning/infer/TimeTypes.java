package jsonload.planning.infer;

import jsonload.model.type.ColumnType;
import jsonload.planning.time.Moment;
import jsonload.reading.json.JsonString;

/** Tells which date and time types hold a value unchanged. A set of types is the bits of an int. */
interface TimeTypes {
    int ALL = -1;

    /** Those of the candidates that hold a string. */
    int fitting(int candidates, JsonString string);

    /** Those that hold the result of an expression. */
    int fitting(Moment moment);

    /** The type to choose from a set, which is text if it is empty. */
    ColumnType typeOf(int fitting, boolean computed);
}
