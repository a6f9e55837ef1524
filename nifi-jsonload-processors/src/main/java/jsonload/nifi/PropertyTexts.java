package jsonload.nifi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.expression.SqlTemplate;
import jsonload.fault.BadSetting;
import jsonload.option.Option;
import jsonload.option.Options;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.AttributeValueDecorator;
import org.apache.nifi.flowfile.FlowFile;

/** The texts of a component's properties, by name. Those without Expression Language are read once. */
final class PropertyTexts {
    private static final Set<String> SQL = Stream.of(
                    Options.COLUMNS, Options.WHERE, Options.DELETE_WHEN, Options.KEY_COLUMNS, Options.COLUMN_TYPES)
            .map(Option::name)
            .collect(Collectors.toSet());

    private final Settings fixed;
    private final Map<String, PropertyValue> varying = new LinkedHashMap<>();

    PropertyTexts(PropertyContext context, List<PropertyDescriptor> descriptors) {
        Map<String, String> set = context.getAllProperties();
        Map<String, String> texts = new HashMap<>();
        for (PropertyDescriptor descriptor : descriptors) {
            String text = set.get(descriptor.getName()) == null
                    ? descriptor.getDefaultValue()
                    : set.get(descriptor.getName());
            boolean shown = descriptor.getDependencies().stream()
                    .allMatch(on -> on.getDependentValues().contains(texts.get(on.getPropertyName())));
            if (text != null && shown && varies(text)) {
                varying.put(descriptor.getName(), context.getProperty(descriptor));
            } else if (text != null && shown) {
                texts.put(descriptor.getName(), text);
            }
        }
        fixed = new Settings(Collections.unmodifiableMap(texts), List.of());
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
            boolean isSql = SQL.contains(name);
            List<String> values = new ArrayList<>();
            String text;
            try {
                text = evaluation
                        .apply(value, result -> {
                            values.add(result);
                            return isSql ? SqlTemplate.marker(values.size() - 1) : result;
                        })
                        .getValue();
            } catch (RuntimeException e) {
                throw new BadSetting(name, "its Expression Language cannot be evaluated: " + e.getMessage());
            }
            texts.put(name, text == null ? "" : isSql ? SqlTemplate.fill(text, values, arguments) : text);
        });
        return new Settings(texts, arguments);
    }
}
