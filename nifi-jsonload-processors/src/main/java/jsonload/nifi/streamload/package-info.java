/** Doris's Stream Load protocol: what a request asks for, who may ask it, and the answer. */
@NullMarked
package jsonload.nifi.streamload;

import org.jspecify.annotations.NullMarked;
