/** The grammar of JSON Root and JSON Paths. */
@NullMarked
package jsonload.path;

import org.jspecify.annotations.NullMarked;
