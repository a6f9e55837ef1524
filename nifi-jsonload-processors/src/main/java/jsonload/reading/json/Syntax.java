package jsonload.reading.json;

import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** The two dialects of JSON, and the limits that hold for both. */
public enum Syntax {
    STRICT(),
    LENIENT(
            JsonReadFeature.ALLOW_JAVA_COMMENTS,
            JsonReadFeature.ALLOW_SINGLE_QUOTES,
            JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
            JsonReadFeature.ALLOW_TRAILING_COMMA,
            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);

    public static final int MAX_DEPTH = 256;
    public static final int MAX_NUMBER_LENGTH = 1000;

    private static final int RECYCLED_BUFFERS = 16;

    final List<JsonReadFeature> features;

    final JsonFactory factory;

    Syntax(JsonReadFeature... features) {
        // Max Row Size bounds strings and keys. A parser reads inside one made-up container, hence the extra level.
        JsonFactoryBuilder builder = JsonFactory.builder()
                .recyclerPool(JsonRecyclerPools.newBoundedPool(RECYCLED_BUFFERS))
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH + 1)
                        .maxNumberLength(MAX_NUMBER_LENGTH)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build());
        for (JsonReadFeature feature : features) {
            builder.enable(feature);
        }
        this.features = List.of(features);
        factory = builder.build();
    }

    /** A parser for a few values, which learns nothing for others. */
    public RowParser newParser() {
        return new RowParser(this, true, Long.MAX_VALUE, null);
    }

    /** Decodes a string or a key, with its quotes, that only Jackson has accepted. */
    String decode(byte[] text, int from, int to) {
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text, from, to - from)) {
            parser.nextToken();
            return parser.getString();
        }
    }
}
