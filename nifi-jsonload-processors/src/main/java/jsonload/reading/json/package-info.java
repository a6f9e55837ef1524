/** Jackson's tokenizer, fitted for reading one row at a time. */
@NullMarked
package jsonload.reading.json;

import org.jspecify.annotations.NullMarked;
