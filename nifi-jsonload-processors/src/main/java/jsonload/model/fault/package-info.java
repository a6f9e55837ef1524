/** What can go wrong: with one row, with a whole input, or with a setting. */
@NullMarked
package jsonload.model.fault;

import org.jspecify.annotations.NullMarked;
