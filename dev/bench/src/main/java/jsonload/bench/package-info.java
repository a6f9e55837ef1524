/** Benchmarks of each feature, beside the nearest stock component on the same bytes. */
@NullMarked
package jsonload.bench;

import org.jspecify.annotations.NullMarked;
