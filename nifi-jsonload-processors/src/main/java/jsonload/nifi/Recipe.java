package jsonload.nifi;

import java.util.function.BiFunction;
import jsonload.load.Format;
import jsonload.load.Input;
import jsonload.load.Limits;
import jsonload.load.Records;
import jsonload.load.Sieve;

/** How one FlowFile is read. */
record Recipe(Format format, Limits limits, BiFunction<Input, Sieve, Records> records) {}
