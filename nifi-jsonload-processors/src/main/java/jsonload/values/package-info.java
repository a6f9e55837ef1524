/** One small decoder for each type of column, and the rules that lead keys and paths to them. */
@NullMarked
package jsonload.values;

import org.jspecify.annotations.NullMarked;
