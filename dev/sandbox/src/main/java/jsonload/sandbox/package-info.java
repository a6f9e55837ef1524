/** A real NiFi on loopback, put together from Maven artifacts and driven over REST. */
@NullMarked
package jsonload.sandbox;

import org.jspecify.annotations.NullMarked;
