/** Finds the types of columns from the good rows, and converts values to them exactly. */
@NullMarked
package jsonload.planning.infer;

import org.jspecify.annotations.NullMarked;
