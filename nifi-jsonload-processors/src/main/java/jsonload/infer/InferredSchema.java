package jsonload.infer;

import jsonload.load.Load;
import jsonload.load.RowCounts;

/** A type for every column, the counts that the next pass will have too, and the finished pass that found them. */
public record InferredSchema(InferredType type, RowCounts counts, Load pass) {}
