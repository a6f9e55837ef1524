/** What another database's export or change log says of a row, beside its values. */
@NullMarked
package jsonload.model.source;

import org.jspecify.annotations.NullMarked;
