/** The leaves of a row, each as a record of its own. */
@NullMarked
package jsonload.writing.keyvalue;

import org.jspecify.annotations.NullMarked;
