/** Where a table's types come from: an Avro schema, Column Types, or inference. */
@NullMarked
package jsonload.schema;

import org.jspecify.annotations.NullMarked;
