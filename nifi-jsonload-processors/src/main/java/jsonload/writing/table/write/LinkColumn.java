package jsonload.writing.table.write;

/** A column of a child table that is filled from a row at some level above it: from one of its columns, or else with its index. */
public record LinkColumn(int column, int level, int parentColumn, ValueConverter converter) {}
