package jsonload.planning.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells, once, which Source Format an input that is read as plain JSON looks like. Threads share it. */
public final class FormatHint {
    private static final int HEAD_LENGTH = 16 * 1024;

    /** A stream of messages is looked at only now and then. */
    private static final long PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

    private static final String TYPED =
            "\"[^\"]{1,255}\":\\{\"([SNB]\":\"|(BOOL|NULL)\":[tf]|M\":\\{|(L|[SNB]S)\":\\[)";

    /** Text that has none of these has no sign of a format. Looking for them takes a tenth of the time that the patterns do. */
    private static final List<String> CLUES = List.of("\"schema\"", "\"op\"", "\"$", "S\"", "N\"", "B\"", "L\"", "M\"");

    /** The patterns are for text without white space. All of an entry's must be found. */
    private static final List<Map.Entry<SourceFormat, List<Pattern>>> SIGNS = List.of(
            signs(SourceFormat.DEBEZIUM, "\"schema\":\\{\"type\":\"struct\"", "\"field\":\"before\""),
            signs(
                    SourceFormat.DEBEZIUM,
                    "\"(before|after)\":(\\{|null)",
                    "\"op\":\"[crud]\"",
                    "\"source\":\\{|\"before\":"),
            signs(
                    SourceFormat.KAFKA_CONNECT,
                    "\"schema\":\\{\"type\":\"struct\",\"fields\"",
                    "\"payload\":|\"field\":"),
            signs(SourceFormat.MONGODB, "\\{\"\\$(oid|date|binary|uuid|number(Int|Long|Double|Decimal))\":"),
            signs(SourceFormat.DYNAMODB, "(^\\[?|\"(Item|Keys|NewImage)\":|\"Items\":\\[)\\{" + TYPED));

    private final AtomicBoolean isTold = new AtomicBoolean();
    private volatile long nextLook = System.nanoTime();

    private static Map.Entry<SourceFormat, List<Pattern>> signs(SourceFormat format, String... patterns) {
        return Map.entry(format, Stream.of(patterns).map(Pattern::compile).toList());
    }

    @Nullable
    SourceFormat suggest(Supplier<byte[]> head) {
        if (isTold.get() || System.nanoTime() - nextLook < 0) {
            return null;
        }
        nextLook = System.nanoTime() + PAUSE_NANOS;
        SourceFormat format = formatOf(head.get());
        return format == null || isTold.getAndSet(true) ? null : format;
    }

    /** The format that the first bytes of a text look like, if any. */
    public static @Nullable SourceFormat formatOf(byte[] bytes) {
        String head = new String(bytes, 0, Math.min(bytes.length, HEAD_LENGTH), ISO_8859_1);
        if (CLUES.stream().noneMatch(head::contains)) {
            return null;
        }
        String text = StringUtils.deleteWhitespace(head);
        for (Map.Entry<SourceFormat, List<Pattern>> signs : SIGNS) {
            if (signs.getValue().stream().allMatch(sign -> sign.matcher(text).find())) {
                return signs.getKey();
            }
        }
        return null;
    }
}
