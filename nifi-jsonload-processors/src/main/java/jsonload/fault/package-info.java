/** What can go wrong: with one row, with a whole input, or with a setting. */
@NullMarked
package jsonload.fault;

import org.jspecify.annotations.NullMarked;
