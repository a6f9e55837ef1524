/** The types of columns, whatever gave them: a schema, Column Types, inference or a database. */
@NullMarked
package jsonload.model.type;

import org.jspecify.annotations.NullMarked;
