/** What each database does differently: its catalog, types, SQL and errors. The driver is the pool's. */
@NullMarked
package jsonload.writing.database;

import org.jspecify.annotations.NullMarked;
