package jsonload.planning.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.reading.json.JsonText;
import jsonload.reading.json.RowParser;

/** Finds what Debezium sends in place of a large value that an update has not changed. */
final class UnavailableValues {
    private static final String TEXT = "__debezium_unavailable_value";
    private static final byte[] BYTES = TEXT.getBytes(UTF_8);
    private static final String BASE64 = Base64.getEncoder().encodeToString(BYTES);
    private static final String MAP = "{\"%1$s\":\"%1$s\"}".formatted(TEXT);
    private static final Set<String> STRINGS =
            Set.of(TEXT, BASE64, HexFormat.of().formatHex(BYTES), MAP);

    private static final Set<String> CONTAINERS = Stream.concat(
                    Stream.of(
                            MAP, Arrays.toString(BYTES).replace(" ", ""), "{\"scale\":0,\"value\":\"" + BASE64 + "\"}"),
                    Stream.of(TEXT, BASE64, UUID.nameUUIDFromBytes(BYTES)).map(element -> "[\"" + element + "\"]"))
            .collect(Collectors.toSet());

    /** With room for escapes and white space. */
    private static final int MAX_LENGTH = 1024;

    private UnavailableValues() {}

    /** Whether a member of the object at a parser is one. The parser stays where it is. */
    static boolean isAnyIn(RowParser object) {
        for (RowParser members = object.reread(object.tokenStart(), object.end());
                members.next();
                members.skipValue()) {
            if (isAt(members)) {
                return true;
            }
        }
        return false;
    }

    /** The parser stays where it is. */
    static boolean isAt(RowParser value) {
        if (value.isString()) {
            int length = value.position() - value.tokenStart();
            int first = value.bytes()[value.tokenStart() + 1];
            return length > TEXT.length()
                    && length < MAX_LENGTH
                    && "_X5{".indexOf(first) >= 0
                    && STRINGS.contains(value.tokenText());
        } else if (!value.token().isContainer()) {
            return false;
        }
        RowParser again = value.reread(value.tokenStart(), value.end());
        int length = again.end() - again.tokenStart();
        return length > TEXT.length() && length < MAX_LENGTH && CONTAINERS.contains(JsonText.of(again));
    }
}
