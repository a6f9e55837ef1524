/** The load options: their names, defaults and grammars. */
@NullMarked
package jsonload.planning.option;

import org.jspecify.annotations.NullMarked;
