/** MariaDB 10.3 and MySQL 8, and later. */
@NullMarked
package jsonload.writing.database.mysql;

import org.jspecify.annotations.NullMarked;
