/** Compiles what a load does with one state of a table and its children: the columns, the key and the judges of rows. */
@NullMarked
package jsonload.writing.table.plan;

import org.jspecify.annotations.NullMarked;
