/** Makes plain rows of the exports and change events that Source Format names. */
@NullMarked
package jsonload.planning.source;

import org.jspecify.annotations.NullMarked;
