/** Options, the plan that is compiled from them, the row loop, and the account of every row. */
@NullMarked
package jsonload.load;

import org.jspecify.annotations.NullMarked;
