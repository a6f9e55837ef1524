package jsonload.planning.infer;

import jsonload.planning.load.Load;
import jsonload.planning.load.RowCounts;

/** A type for every column, the counts that the next pass will have too, and the finished pass that found them. */
public record InferredSchema(InferredType type, RowCounts counts, Load pass) {}
