/** One small decoder for each type of column. */
@NullMarked
package jsonload.planning.decode;

import org.jspecify.annotations.NullMarked;
