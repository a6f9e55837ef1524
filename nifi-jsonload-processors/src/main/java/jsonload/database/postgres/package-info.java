/** PostgreSQL 12 and later. */
@NullMarked
package jsonload.database.postgres;

import org.jspecify.annotations.NullMarked;
