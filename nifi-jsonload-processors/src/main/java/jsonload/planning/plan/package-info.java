/** Compiles the options into a plan for rows, and runs it to give each row its verdict. */
@NullMarked
package jsonload.planning.plan;

import org.jspecify.annotations.NullMarked;
