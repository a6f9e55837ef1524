/** Dates and times from text and from numbers. */
@NullMarked
package jsonload.planning.time;

import org.jspecify.annotations.NullMarked;
