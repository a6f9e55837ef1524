package jsonload.planning.option;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import jsonload.model.fault.BadSetting;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * One setting, under the name of its property.
 *
 * @param fallback the text that a blank value stands for, if any
 * @param parser refuses a wrong text with an IllegalArgumentException
 */
public record Option<T>(String name, @Nullable String fallback, Function<String, T> parser) {
    public static Option<Boolean> flag(String name, boolean fallback) {
        return oneOf(name, fallback, List.of(true, false));
    }

    public static <T extends Enum<T>> Option<T> choice(String name, T fallback) {
        return oneOf(name, fallback, List.of(fallback.getDeclaringClass().getEnumConstants()));
    }

    static <T> Option<T> oneOf(String name, @Nullable T fallback, List<T> choices) {
        List<String> labels = choices.stream().map(Option::label).toList();
        return new Option<>(name, fallback == null ? null : label(fallback), text -> {
            int index = labels.indexOf(Spelling.fold(text.strip()));
            if (index < 0) {
                throw new IllegalArgumentException(
                        "expected one of %s, found %s".formatted(String.join(", ", labels), Fault.quote(text)));
            }
            return choices.get(index);
        });
    }

    /** How a choice is written in a property. */
    public static String label(Object choice) {
        return Spelling.fold(choice.toString()).replace('_', '-');
    }

    /** The value among the properties' texts, unless it is blank and has no default. */
    public Optional<T> find(Map<String, String> texts) {
        String text = texts.get(name);
        String chosen = text == null || isBlank(text) ? fallback : text;
        return chosen == null ? Optional.empty() : Optional.of(BadSetting.blaming(name, () -> parser.apply(chosen)));
    }

    public T get(Map<String, String> texts) {
        return find(texts).orElseThrow(() -> new BadSetting(name, "it is blank"));
    }

    /** A tab or a line break is a delimiter in its own right. */
    private boolean isBlank(String text) {
        return this == Options.LINE_DELIMITER ? text.chars().allMatch(c -> c == ' ') : text.isBlank();
    }
}
