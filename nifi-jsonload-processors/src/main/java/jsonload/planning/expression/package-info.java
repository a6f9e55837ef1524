/** Columns and Where: SQL text, checked and compiled into nodes that compute on a row's slots. */
@NullMarked
package jsonload.planning.expression;

import org.jspecify.annotations.NullMarked;
