/** The sink for JSON Lines. */
@NullMarked
package jsonload.writing.lines;

import org.jspecify.annotations.NullMarked;
