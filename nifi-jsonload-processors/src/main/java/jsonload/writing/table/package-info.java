/** Loads inputs into tables: attempts and their transactions, batches, labels, changes to tables, and the preview of all that. */
@NullMarked
package jsonload.writing.table;

import org.jspecify.annotations.NullMarked;
