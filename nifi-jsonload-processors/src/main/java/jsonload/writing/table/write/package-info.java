/** Applies rows to a table in their order, and finds the ones that the database refuses. */
@NullMarked
package jsonload.writing.table.write;

import org.jspecify.annotations.NullMarked;
