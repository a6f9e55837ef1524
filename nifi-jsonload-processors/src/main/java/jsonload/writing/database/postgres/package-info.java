/** PostgreSQL 12 and later. */
@NullMarked
package jsonload.writing.database.postgres;

import org.jspecify.annotations.NullMarked;
