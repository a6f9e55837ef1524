/** The four components. This is the only package that knows sessions and descriptors. */
@NullMarked
package jsonload.nifi;

import org.jspecify.annotations.NullMarked;
