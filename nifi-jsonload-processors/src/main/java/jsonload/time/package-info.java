/** Dates and times from text and from numbers. */
@NullMarked
package jsonload.time;

import org.jspecify.annotations.NullMarked;
