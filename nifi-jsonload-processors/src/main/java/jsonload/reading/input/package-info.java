/** Bytes in: decompression, character sets, and the window of UTF-8 that the rest reads. */
@NullMarked
package jsonload.reading.input;

import org.jspecify.annotations.NullMarked;
