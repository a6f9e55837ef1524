package jsonload.preview;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jsonload.planning.option.InputFormat;
import jsonload.planning.option.Option;
import jsonload.reading.json.JsonOutput;
import org.apache.commons.lang3.StringUtils;

/** Writes a preview for the page, which only draws it. The page's preview.d.ts describes the result. */
public final class PreviewJson {
    private static final int MAX_CELL_LENGTH = 500;

    private final JsonOutput json = new JsonOutput();

    private PreviewJson() {}

    public static String of(Preview preview) {
        PreviewJson writer = new PreviewJson();
        writer.write(preview);
        return writer.json.toString();
    }

    private void write(Preview preview) {
        SampleAccount account = preview.account();
        Sample sample = preview.sample();
        InputFormat format = preview.format();
        json.put('{').key("summary").string(account == null ? null : account.summary());
        json.key("isCut").truth(sample != null && sample.isCut());
        json.key("member").string(sample == null ? null : sample.member());
        json.key("rejected").number(account == null ? 0 : account.counts().rejected());
        list("errors", preview.errors, json::string);
        list("warnings", preview.warnings, json::string);
        list("suggestions", preview.suggestions, this::write);
        list("grids", preview.grids, this::write);
        list("statements", preview.statements, json::string);
        list("badRows", preview.badRows(), this::write);
        list(
                "lines",
                sample == null || format == null
                        ? List.of()
                        : SampleLines.of(sample, format, preview.badRows(), clicksOf(preview, format)),
                this::write);
        json.put('}');
    }

    private static SampleClicks clicksOf(Preview preview, InputFormat format) {
        List<Grid.Heading> fed = preview.grids.stream()
                .filter(grid -> grid.array == null)
                .flatMap(grid -> grid.headings.stream())
                .filter(heading -> heading.from() != null)
                .toList();
        return new SampleClicks(
                format,
                fed.stream().map(Grid.Heading::name).collect(Collectors.toSet()),
                fed.stream().map(Grid.Heading::from).collect(Collectors.toSet()));
    }

    private <T> void list(String key, List<T> items, Consumer<T> writer) {
        json.key(key).put('[');
        for (T item : items) {
            json.separate();
            writer.accept(item);
        }
        json.put(']');
    }

    private void write(Suggestion suggestion) {
        json.put('{').key("label").string(suggestion.label()).key("reason").string(suggestion.reason());
        list(
                "edits",
                suggestion.edits(),
                edit -> json.put('{')
                        .key("property")
                        .string(edit.property())
                        .key("value")
                        .string(edit.value())
                        .key("appends")
                        .truth(edit.appends())
                        .put('}'));
        json.put('}');
    }

    private void write(Grid grid) {
        json.put('{').key("table").string(grid.table).key("array").string(grid.array);
        json.key("state").string(Option.label(grid.state)).key("total").number(grid.total());
        list("headings", grid.headings, this::write);
        list("rows", grid.rows, row -> {
            json.put('{').key("deletes").truth(row.deletes());
            list(
                    "cells",
                    row.cells(),
                    cell -> json.put('{')
                            .key("kind")
                            .string(Option.label(cell.kind()))
                            .key("text")
                            .string(StringUtils.abbreviate(cell.text(), "…", MAX_CELL_LENGTH))
                            .put('}'));
            json.put('}');
        });
        json.put('}');
    }

    private void write(Grid.Heading heading) {
        json.put('{').key("name").string(heading.name()).key("type").string(heading.type());
        json.key("from").string(heading.from()).key("state").string(Option.label(heading.state()));
        json.key("formerType")
                .string(heading.formerType())
                .key("isKey")
                .truth(heading.isKey())
                .put('}');
    }

    private void write(BadRow row) {
        json.put('{')
                .key("row")
                .number(row.reject().row())
                .key("line")
                .number(row.reject().line());
        json.key("reason")
                .string(row.reject().fault().reason())
                .key("start")
                .number(row.start())
                .key("end")
                .number(row.end())
                .put('}');
    }

    private void write(SampleLine line) {
        json.put('{')
                .key("number")
                .number(line.number())
                .key("depth")
                .number(line.depth())
                .key("start")
                .number(line.start());
        list("parts", line.parts(), part -> {
            json.put('{')
                    .key("kind")
                    .string(Option.label(part.kind()))
                    .key("text")
                    .string(part.text());
            if (part.click() != null) {
                json.key("click");
                write(part.click());
            }
            json.put('}');
        });
        json.put('}');
    }
}
