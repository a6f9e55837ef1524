/** The grammar of JSON Root and JSON Paths. */
@NullMarked
package jsonload.reading.path;

import org.jspecify.annotations.NullMarked;
