/** Columns and Where: SQL text, checked and compiled into nodes that compute on a row's slots. */
@NullMarked
package jsonload.expression;

import org.jspecify.annotations.NullMarked;
