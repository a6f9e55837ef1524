/** Loads rows into a table: the plan for its columns, batches, refused rows, new columns and labels. */
@NullMarked
package jsonload.writing.table;

import org.jspecify.annotations.NullMarked;
