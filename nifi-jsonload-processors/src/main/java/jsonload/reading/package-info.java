/** From bytes to the tokens of a row, and the paths that lead into it. */
package jsonload.reading;
