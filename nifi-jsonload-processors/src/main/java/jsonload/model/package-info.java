/** What every stage shares: faults, names, column types and what a slot holds. */
package jsonload.model;
