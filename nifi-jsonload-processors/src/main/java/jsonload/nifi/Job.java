package jsonload.nifi;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jsonload.model.fault.LoadFailure;
import jsonload.planning.load.Reject;
import jsonload.planning.option.InputFormat;
import jsonload.writing.split.Piece;
import org.apache.commons.io.IOUtils;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/** The work on one FlowFile. */
final class Job {
    final ProcessSession session;
    final FlowFile input;

    /** What to say on the input and on the outputs. */
    final Map<String, String> attributes = new HashMap<>();

    /** Each output, by its id, as it last stood. They are removed when the job fails. */
    private final Map<Long, FlowFile> outputs = new LinkedHashMap<>();

    /** See {@link Settings}. */
    List<String> arguments = List.of();

    /** Null until rows are read. */
    @Nullable
    List<Reject> firstRejects;

    private byte @Nullable [] content;

    Job(ProcessSession session, FlowFile input) {
        this.session = session;
        this.input = input;
    }

    /** Reads a small input at once, so that a fault of the repository shows before anything is stored. */
    void readWhole() {
        byte[] bytes = new byte[(int) input.getSize()];
        session.read(input, in -> IOUtils.readFully(in, bytes));
        content = bytes;
    }

    InputStream read() {
        return content == null ? session.read(input) : new ByteArrayInputStream(content);
    }

    FlowFile track(FlowFile output) {
        outputs.put(output.getId(), output);
        return output;
    }

    void remove(FlowFile output) {
        session.remove(outputs.remove(output.getId()));
    }

    /** Removes the outputs, and says why in the attributes and the log. Returns the message. */
    String fail(Throwable cause, ComponentLog log) {
        session.remove(outputs.values());
        outputs.clear();
        String message = Summary.of(cause);
        if (firstRejects != null) {
            attributes.put(Attributes.ERRORS, Reject.toJson(firstRejects));
            boolean named = firstRejects.isEmpty()
                    || message.contains(firstRejects.getFirst().toString());
            message += named ? "" : ". The first bad row is " + firstRejects.getFirst();
        }
        if (cause instanceof LoadFailure) {
            log.error("{} failed: {}", input, message);
        } else {
            log.error("{} failed: {}", input, message, cause);
        }
        attributes.put(Attributes.ERROR_MESSAGE, message);
        return message;
    }

    InputFormat formatOf(InputFormat whole) {
        return Piece.formatOf(whole, input.getAttributes(), input.getSize());
    }
}
