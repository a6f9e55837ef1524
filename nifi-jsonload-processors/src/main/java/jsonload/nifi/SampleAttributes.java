package jsonload.nifi;

import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import jsonload.planning.option.InputFormat;
import jsonload.preview.Preview;
import jsonload.preview.Sample;
import jsonload.reading.input.Encoding;
import jsonload.writing.split.Piece;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Takes the sample out of the attributes of a verification request. */
record SampleAttributes(Map<String, String> attributes) implements Preview.SampleSource {
    @Override
    public @Nullable Sample decode(Encoding encoding) throws IOException {
        String stored = attributes.get(Attributes.STORED_SAMPLE);
        String text = attributes.get(Attributes.SAMPLE);
        return StringUtils.isNotEmpty(stored)
                ? Sample.ofStored(Base64.getDecoder().decode(stored), encoding)
                : StringUtils.isBlank(text) ? null : Sample.ofText(text);
    }

    /** A sample that was cut is shorter than the length in the piece's attributes, so its length is not compared. */
    @Override
    public InputFormat formatOf(InputFormat whole, Sample sample) {
        return Piece.formatOf(whole, attributes, sample.isCut() ? -1 : sample.text().length);
    }
}
