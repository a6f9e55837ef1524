/** Applies rows to a table in their order, and finds the ones that the database refuses. */
@NullMarked
package jsonload.table.write;

import org.jspecify.annotations.NullMarked;
