/** The values and keys that a table was not made for, and the columns that take them. */
@NullMarked
package jsonload.writing.table.drift;

import org.jspecify.annotations.NullMarked;
