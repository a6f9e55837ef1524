/** SQLite 3.35 and later. */
@NullMarked
package jsonload.writing.database.sqlite;

import org.jspecify.annotations.NullMarked;
