/** Writes what slots hold as JSON. */
@NullMarked
package jsonload.writing.encode;

import org.jspecify.annotations.NullMarked;
