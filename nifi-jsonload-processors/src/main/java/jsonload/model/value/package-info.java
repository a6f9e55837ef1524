/** What the slots of a decoded row hold, and the state that decoding keeps for one pass. */
@NullMarked
package jsonload.model.value;

import org.jspecify.annotations.NullMarked;
