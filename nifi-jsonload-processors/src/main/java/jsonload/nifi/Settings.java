package jsonload.nifi;

import java.util.List;
import java.util.Map;

/**
 * A component's properties for one FlowFile.
 *
 * @param texts by the properties' names; what is compiled depends on these alone
 * @param arguments the values of the Expression Language inside the quotes of SQL
 */
record Settings(Map<String, String> texts, List<String> arguments) {}
