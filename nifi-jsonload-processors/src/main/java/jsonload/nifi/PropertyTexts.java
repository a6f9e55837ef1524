package jsonload.nifi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import jsonload.model.fault.BadSetting;
import jsonload.planning.expression.SqlTemplate;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.AttributeValueDecorator;
import org.apache.nifi.flowfile.FlowFile;

/** The texts of a component's properties, by name. Those without Expression Language are read once. */
final class PropertyTexts {
    private static final Map<String, SqlTemplate.Form> SQL = Map.of(
            Options.COLUMNS.name(),
            SqlTemplate.Form.COLUMNS,
            Options.WHERE.name(),
            SqlTemplate.Form.CONDITION,
            Options.DELETE_WHEN.name(),
            SqlTemplate.Form.CONDITION,
            Options.TABLE_FROM_ROW.name(),
            SqlTemplate.Form.CONDITION,
            Options.KEY_COLUMNS.name(),
            SqlTemplate.Form.NAMES,
            Options.VERSION_COLUMN.name(),
            SqlTemplate.Form.NAMES,
            Options.COLUMN_TYPES.name(),
            SqlTemplate.Form.NAMES);

    private final Settings fixed;
    private final Map<String, PropertyValue> varying = new LinkedHashMap<>();

    PropertyTexts(PropertyContext context, List<PropertyDescriptor> descriptors) {
        Map<String, String> set = context.getAllProperties();
        Map<String, String> texts = new HashMap<>();
        for (PropertyDescriptor descriptor : descriptors) {
            String text = set.get(descriptor.getName()) == null
                    ? descriptor.getDefaultValue()
                    : set.get(descriptor.getName());
            // A property is ignored only when a drop-down hides it. If it depends on a free-text property, that text
            // may still meet the condition through Expression Language or another spelling.
            boolean shown = descriptor.getDependencies().stream()
                    .filter(on -> isDropDown(on.getPropertyName(), descriptors))
                    .allMatch(on -> on.getDependentValues().contains(texts.get(on.getPropertyName())));
            if (text != null && shown && varies(text)) {
                varying.put(descriptor.getName(), context.getProperty(descriptor));
            } else if (text != null && shown) {
                texts.put(descriptor.getName(), text);
            }
        }
        fixed = new Settings(Collections.unmodifiableMap(texts), List.of());
    }

    private static boolean isDropDown(String name, List<PropertyDescriptor> descriptors) {
        return descriptors.stream().anyMatch(each -> each.getName().equals(name) && each.getAllowableValues() != null);
    }

    static boolean varies(String text) {
        return text.contains("${");
    }

    boolean varies(Option<?> option) {
        return varying.containsKey(option.name());
    }

    /** The texts that are the same for every FlowFile. */
    Map<String, String> fixed() {
        return fixed.texts();
    }

    Settings evaluate(FlowFile flowFile) {
        return evaluate((value, decorator) -> value.evaluateAttributeExpressions(flowFile, decorator));
    }

    Settings evaluate(Map<String, String> attributes) {
        return evaluate((value, decorator) -> value.evaluateAttributeExpressions(attributes, decorator));
    }

    private Settings evaluate(BiFunction<PropertyValue, AttributeValueDecorator, PropertyValue> evaluation) {
        if (varying.isEmpty()) {
            return fixed;
        }
        Map<String, String> texts = new HashMap<>(fixed.texts());
        List<String> arguments = new ArrayList<>();
        varying.forEach((name, value) -> {
            SqlTemplate.Form form = SQL.get(name);
            List<String> values = new ArrayList<>();
            String text;
            try {
                text = evaluation
                        .apply(value, result -> {
                            values.add(result);
                            return form != null ? SqlTemplate.marker(values.size() - 1) : result;
                        })
                        .getValue();
            } catch (RuntimeException e) {
                throw new BadSetting(name, "its Expression Language cannot be evaluated: " + e.getMessage());
            }
            texts.put(name, text == null ? "" : form != null ? SqlTemplate.fill(form, text, values, arguments) : text);
        });
        return new Settings(texts, arguments);
    }
}
