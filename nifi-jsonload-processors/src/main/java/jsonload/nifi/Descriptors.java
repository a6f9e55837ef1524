package jsonload.nifi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jsonload.model.fault.BadSetting;
import jsonload.planning.option.Option;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.expression.ExpressionLanguageScope;

/** Builds property descriptors from options, so that a name, a default and a grammar each stand once. */
final class Descriptors {
    private Descriptors() {}

    /** A property that takes Expression Language. A value that has some is checked when it has been evaluated. */
    static PropertyDescriptor.Builder text(Option<?> option, String description) {
        return new PropertyDescriptor.Builder()
                .name(option.name())
                .description(description)
                .defaultValue(option.fallback())
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .addValidator((subject, input, context) -> {
                    try {
                        if (input != null && !PropertyTexts.varies(input)) {
                            option.find(Map.of(option.name(), input));
                        }
                        return new ValidationResult.Builder()
                                .subject(subject)
                                .input(input)
                                .valid(true)
                                .build();
                    } catch (BadSetting e) {
                        return invalid(e);
                    }
                });
    }

    static PropertyDescriptor.Builder dropDown(Option<?> option, String description, Object... choices) {
        return new PropertyDescriptor.Builder()
                .name(option.name())
                .description(description)
                .defaultValue(option.fallback())
                .required(option.fallback() != null)
                .allowableValues(Stream.of(choices).map(Option::label).toArray(String[]::new));
    }

    static <T extends Enum<T>> PropertyDescriptor.Builder dropDown(
            Option<T> option, Class<T> choices, String description) {
        return dropDown(option, description, (Object[]) choices.getEnumConstants());
    }

    /** What is wrong with the properties that a step compiles. */
    static List<ValidationResult> validate(Runnable compiling) {
        try {
            compiling.run();
            return List.of();
        } catch (BadSetting e) {
            return List.of(invalid(e));
        }
    }

    private static ValidationResult invalid(BadSetting fault) {
        return new ValidationResult.Builder()
                .subject(fault.property())
                .explanation(fault.reason())
                .valid(false)
                .build();
    }

    @SafeVarargs
    static List<PropertyDescriptor> join(List<PropertyDescriptor>... groups) {
        List<PropertyDescriptor> all = new ArrayList<>();
        for (List<PropertyDescriptor> group : groups) {
            all.addAll(group);
        }
        return List.copyOf(all);
    }

    /** The same properties with the named ones first, in that order. */
    static List<PropertyDescriptor> usualFirst(List<String> usual, List<PropertyDescriptor> all) {
        return all.stream()
                .sorted(Comparator.comparing(property ->
                        usual.contains(property.getName()) ? usual.indexOf(property.getName()) : usual.size()))
                .toList();
    }
}
