/** One pass over an input: good rows go to a sink, and every row is counted. */
@NullMarked
package jsonload.planning.load;

import org.jspecify.annotations.NullMarked;
