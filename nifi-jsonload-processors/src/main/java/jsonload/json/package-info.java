/** Jackson's tokenizer, fitted for reading one row at a time. */
@NullMarked
package jsonload.json;

import org.jspecify.annotations.NullMarked;
