/** Reads the rows of an input, and their children, by the plans of their tables. */
@NullMarked
package jsonload.writing.table.read;

import org.jspecify.annotations.NullMarked;
