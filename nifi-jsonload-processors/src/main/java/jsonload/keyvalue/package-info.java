/** The leaves of a row, each as a record of its own. */
@NullMarked
package jsonload.keyvalue;

import org.jspecify.annotations.NullMarked;
