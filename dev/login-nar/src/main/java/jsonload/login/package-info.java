/** A login and rights for the sandbox, which has none of NiFi's own. */
@NullMarked
package jsonload.login;

import org.jspecify.annotations.NullMarked;
