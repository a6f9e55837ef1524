/** A flow registry for the sandbox, which has none of NiFi's own. */
@NullMarked
package jsonload.registry;

import org.jspecify.annotations.NullMarked;
