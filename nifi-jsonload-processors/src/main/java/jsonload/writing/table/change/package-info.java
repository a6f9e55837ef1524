/** Finds the tables, columns and wider types that an input needs. It changes nothing itself. */
@NullMarked
package jsonload.writing.table.change;

import org.jspecify.annotations.NullMarked;
