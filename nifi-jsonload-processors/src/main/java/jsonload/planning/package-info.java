/** From a row and the settings to its verdict and the values of its columns. */
package jsonload.planning;
