package jsonload.nifi;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import jsonload.planning.load.Input;
import jsonload.planning.option.InputFormat;
import jsonload.reading.input.Encoding;
import jsonload.writing.split.Piece;
import jsonload.writing.split.Splitter;
import org.apache.commons.io.IOUtils;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.flowfile.attributes.FragmentAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;

@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"json", "jsonl", "split", "cluster", "large", "stream"})
@CapabilityDescription("""
        Cuts a big FlowFile of JSON at row boundaries, in any layout and without holding it in memory, so that threads or cluster \
        nodes can share the load. LoadJson, JsonLoadReader and ConvertJsonToKeyValue read the pieces like their part of the \
        whole. Bad rows are passed on inside the pieces.""")
@SeeAlso({LoadJson.class, ConvertJsonToKeyValue.class})
@WritesAttributes({
    @WritesAttribute(
            attribute = "fragment.identifier",
            description = "The same on all pieces of one FlowFile, and on the original"),
    @WritesAttribute(attribute = "fragment.index", description = "The piece's number, from 0"),
    @WritesAttribute(attribute = "fragment.count", description = "The number of pieces"),
    @WritesAttribute(attribute = "segment.original.filename", description = "The filename of the original"),
    @WritesAttribute(attribute = Piece.ROWS, description = "The rows in the piece, good or bad"),
    @WritesAttribute(
            attribute = Piece.ROW,
            description = "The number of the piece's first row in the original, from 1"),
    @WritesAttribute(attribute = Piece.LINE, description = "The line on which the piece began, from 1"),
    @WritesAttribute(attribute = Piece.OFFSET, description = "The offset at which it began, from 0"),
    @WritesAttribute(
            attribute = "jsonload.split.*",
            description = "The others hold what a reader needs to start there; leave them as they are"),
    @WritesAttribute(attribute = Attributes.ERROR_MESSAGE, description = "On failure: the cause")
})
public final class SplitJsonRows extends JsonProcessor implements VerifiableProcessor {
    static final Relationship SPLITS = new Relationship.Builder()
            .name("splits")
            .description("The pieces, as plain UTF-8")
            .build();
    private static final Set<Relationship> RELATIONSHIPS = Set.of(SPLITS, ORIGINAL, FAILURE);
    private static final List<PropertyDescriptor> PROPERTIES = Descriptors.join(
            List.of(
                    Descriptors.text(
                                    Splitter.SPLIT_SIZE,
                                    "The largest size of a piece, after decompression. A row that is larger makes a piece of its own.")
                            .build(),
                    Descriptors.text(
                                    Splitter.ROWS_PER_SPLIT, "The most rows in a piece. Unset: only Split Size counts.")
                            .build(),
                    InputProperties.JSON_ROOT),
            InputProperties.ROWS,
            InputProperties.LAYOUT);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return RELATIONSHIPS;
    }

    @Override
    Relationship process(ProcessContext context, Job job, Map<String, String> texts) throws IOException {
        InputFormat format = job.formatOf(InputFormat.of(texts));
        List<Piece> pieces;
        Encoding found;
        try (InputStream content = job.session.read(job.input);
                Input input = new Input(content, job.input.getSize(), format)) {
            pieces = Splitter.cut(input, texts);
            found = input.found();
        }
        List<FlowFile> splits = found.equals(Encoding.PLAIN_UTF_8)
                ? pieces.stream()
                        .map(piece -> job.track(job.session.clone(job.input, piece.from(), piece.to() - piece.from())))
                        .toList()
                : copy(job, pieces, found);
        job.attributes.put(
                FragmentAttributes.FRAGMENT_ID.key(), UUID.randomUUID().toString());
        job.attributes.put(FragmentAttributes.FRAGMENT_COUNT.key(), Integer.toString(pieces.size()));
        for (int i = 0; i < pieces.size(); i++) {
            Map<String, String> attributes = new HashMap<>(job.attributes);
            attributes.putAll(pieces.get(i).attributes(format.layout()));
            attributes.put(FragmentAttributes.FRAGMENT_INDEX.key(), Integer.toString(i));
            attributes.put(
                    FragmentAttributes.SEGMENT_ORIGINAL_FILENAME.key(),
                    job.input.getAttribute(CoreAttributes.FILENAME.key()));
            attributes.put(CoreAttributes.MIME_TYPE.key(), "application/json");
            job.session.transfer(Attributes.put(job.session, splits.get(i), attributes, false), SPLITS);
        }
        return ORIGINAL;
    }

    /** Pieces of compressed or transcoded text cannot share the original's content. */
    private static List<FlowFile> copy(Job job, List<Piece> pieces, Encoding encoding) throws IOException {
        List<FlowFile> splits = new ArrayList<>();
        try (InputStream content = job.session.read(job.input);
                InputStream text = encoding.open(content).utf8()) {
            long position = 0;
            for (Piece piece : pieces) {
                long gap = piece.from() - position;
                FlowFile split = job.track(job.session.create(job.input));
                try (OutputStream out = job.session.write(split)) {
                    IOUtils.copyLarge(text, out, gap, piece.to() - piece.from());
                }
                splits.add(split);
                position = piece.to();
            }
        }
        return splits;
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return Verification.ofSplit(new PropertyTexts(context, PROPERTIES), attributes);
    }
}
