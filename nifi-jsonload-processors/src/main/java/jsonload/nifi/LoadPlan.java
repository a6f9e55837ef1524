package jsonload.nifi;

import jsonload.planning.load.Limits;
import jsonload.planning.option.InputFormat;

/** A component's properties, compiled: how an input is read, how many bad rows it may have, and what its rows become. */
record LoadPlan<T>(InputFormat format, Limits limits, T loader) {}
