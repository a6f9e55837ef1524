/** Cutting an input at row boundaries, and the attributes by which a piece is read like its part of the whole. */
@NullMarked
package jsonload.writing.split;

import org.jspecify.annotations.NullMarked;
