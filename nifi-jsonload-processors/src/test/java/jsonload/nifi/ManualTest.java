package jsonload.nifi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import jsonload.testing.RandomJson;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Keeps the manual true. The reference also pins the names that saved flows hold. */
class ManualTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Pattern EXAMPLE =
            Pattern.compile("```example\n(.*?)--- input\n(.*?)--- result\n(.*?)```", Pattern.DOTALL);

    @TestFactory
    List<DynamicTest> examplesGiveWhatTheyShow() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (var pages = Files.newDirectoryStream(DOCS, "*.md")) {
            for (Path page : Stream.concat(
                            Stream.of(Path.of("../README.md")), StreamSupport.stream(pages.spliterator(), false))
                    .toList()) {
                EXAMPLE.matcher(Files.readString(page))
                        .results()
                        .forEach(example -> tests.add(DynamicTest.dynamicTest(
                                page + " at " + example.start(),
                                () -> assertEquals(
                                        example.group(3).lines().toList(), run(example.group(1), example.group(2))))));
            }
        }
        assertFalse(tests.isEmpty());
        return tests;
    }

    private static List<String> run(String settings, String input) throws Exception {
        Map<String, String> properties = new HashMap<>();
        settings.lines().map(line -> line.split(" = ", 2)).forEach(pair -> properties.put(pair[0], pair[1]));
        TestRunner runner = TestRunners.newTestRunner(
                properties.remove("Component") == null ? new LoadJson() : new ConvertJsonToKeyValue());
        JsonRecordSetWriter writer = new JsonRecordSetWriter();
        runner.addControllerService("writer", writer, Map.of("output-grouping", "output-oneline"));
        runner.enableControllerService(writer);
        runner.setProperty("Record Writer", "writer");
        properties.forEach(runner::setProperty);
        runner.enqueue(input);
        runner.run();
        List<String> lines = new ArrayList<>(runner.getFlowFilesForRelationship("success")
                .getFirst()
                .getContent()
                .lines()
                .toList());
        for (MockFlowFile rejected : runner.getFlowFilesForRelationship("rejected")) {
            for (String line : rejected.getContent().lines().toList()) {
                JsonNode reject = RandomJson.MAPPER.readTree(line);
                lines.add("rejected: line " + reject.path("line") + ", "
                        + reject.path("kind").asText());
            }
        }
        return lines;
    }

    @Test
    void theReferenceIsThatOfTheDescriptors() throws IOException {
        StringBuilder page = new StringBuilder("""
                # Reference

                This page is generated from the components. A property marked EL takes Expression Language over FlowFile attributes,
                and a blank result means its default. A wrong value makes the component invalid; one that is wrong only after
                evaluation fails that FlowFile.
                """);
        Set<String> described = new HashSet<>();
        for (ConfigurableComponent component : List.of(
                new LoadJson(),
                new PutDatabaseJson(),
                new HandleStreamLoad(),
                new JsonLoadReader(),
                new ConvertJsonToKeyValue(),
                new SplitJsonRows())) {
            describe(component, described, page);
        }
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(DOCS.resolve("reference.md"), page);
        }
        assertEquals(
                page.toString(),
                Files.readString(DOCS.resolve("reference.md")),
                "Run with -Ddocs.update=true to rewrite the page");
    }

    private static void describe(ConfigurableComponent component, Set<String> described, StringBuilder page) {
        Class<?> type = component.getClass();
        page.append("\n## " + type.getSimpleName() + "\n\n"
                + type.getAnnotation(CapabilityDescription.class).value()
                + "\n\n| Property | Default | Values | Meaning |\n|---|---|---|---|\n");
        List<String> shared = new ArrayList<>();
        for (PropertyDescriptor property : component.getPropertyDescriptors()) {
            if (!described.add(property.getName() + property.getDescription())) {
                shared.add(code(property.getName()));
                continue;
            }
            String values = property.getAllowableValues() == null
                    ? property.isExpressionLanguageSupported() ? "EL" : ""
                    : property.getAllowableValues().stream()
                            .map(value -> code(value.getValue()))
                            .collect(Collectors.joining(", "));
            page.append(row(
                    code(property.getName()),
                    code(property.getDefaultValue()),
                    values,
                    property.getDescription()
                            + property.getDependencies().stream()
                                    .map(on -> " Only with " + on.getPropertyName()
                                            + (on.getDependentValues() == null
                                                    ? ""
                                                    : " = "
                                                            + String.join(
                                                                    " or ", new TreeSet<>(on.getDependentValues())))
                                            + ".")
                                    .collect(Collectors.joining())));
        }
        page.append(shared.isEmpty() ? "" : "\nAs in LoadJson: " + String.join(", ", shared) + ".\n");
        if (component instanceof Processor processor) {
            page.append("\n| Relationship | Takes |\n|---|---|\n");
            processor.getRelationships().stream()
                    .sorted()
                    .forEach(relationship ->
                            page.append(row(code(relationship.getName()), relationship.getDescription())));
            page.append("\n| Attribute | Holds |\n|---|---|\n");
            Stream.of(type.getAnnotation(WritesAttributes.class).value())
                    .forEach(attribute -> page.append(row(code(attribute.attribute()), attribute.description())));
        }
    }

    private static String row(String... cells) {
        cells[cells.length - 1] = cells[cells.length - 1].replaceAll("[\\\\$*_]", "\\\\$0");
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String code(String text) {
        return text == null ? "" : "`" + text + "`";
    }
}
