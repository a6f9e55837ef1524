/** The edge to NiFi's records: schemas in both directions, and the sink that makes a MapRecord. */
@NullMarked
package jsonload.writing.record;

import org.jspecify.annotations.NullMarked;
