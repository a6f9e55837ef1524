/** Writes what slots hold as JSON. */
@NullMarked
package jsonload.encode;

import org.jspecify.annotations.NullMarked;
