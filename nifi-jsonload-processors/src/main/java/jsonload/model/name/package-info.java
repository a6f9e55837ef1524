/** Which key feeds which column, and the names that keys get in SQL. */
@NullMarked
package jsonload.model.name;

import org.jspecify.annotations.NullMarked;
