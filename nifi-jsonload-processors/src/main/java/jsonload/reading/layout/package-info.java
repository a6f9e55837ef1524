/** Rows that are not plain objects, made into objects: arrays, columns, values, keyed and prefixed rows, and those of an archive. */
@NullMarked
package jsonload.reading.layout;

import org.jspecify.annotations.NullMarked;
