/** Which key, position or path each column of a table was made for, and the table in which that is recorded. */
@NullMarked
package jsonload.writing.table.binding;

import org.jspecify.annotations.NullMarked;
