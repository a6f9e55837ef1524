/** Leads keys and paths to slots, in one reading of a row. */
@NullMarked
package jsonload.reading.extract;

import org.jspecify.annotations.NullMarked;
