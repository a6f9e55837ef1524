/** Where good rows go: JSON Lines, records, leaves, pieces and tables. */
package jsonload.writing;
