/** Where each row begins and ends: layouts, JSON Root, and recovery after damage. */
@NullMarked
package jsonload.reading.rows;

import org.jspecify.annotations.NullMarked;
