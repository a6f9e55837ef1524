/** SQLite 3.35 and later. */
@NullMarked
package jsonload.database.sqlite;

import org.jspecify.annotations.NullMarked;
