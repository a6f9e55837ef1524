/** The sink for JSON Lines. */
@NullMarked
package jsonload.lines;

import org.jspecify.annotations.NullMarked;
