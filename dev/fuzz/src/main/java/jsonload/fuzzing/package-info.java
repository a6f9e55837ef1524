/** Coverage-guided fuzzing of the parsers. */
@NullMarked
package jsonload.fuzzing;

import org.jspecify.annotations.NullMarked;
