package jsonload.reading.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.util.List;
import jsonload.reading.input.Bytes;
import jsonload.reading.input.Padded;
import jsonload.reading.input.Utf8;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;

/** The judge of what is JSON. It reads all that the fast path does not accept, and throws {@link MalformedJson} for what is not. */
final class JacksonTokenizer implements Tokenizer {
    private static final int MAX_MESSAGE_LENGTH = 200;
    private static final byte[] COMMENT_END = {'*', '/'};

    /** Where Jackson's messages turn to its own settings and positions. */
    private static final List<String> MESSAGE_TAILS = List.of(
            " (for ", " (start marker", ": enable `", " (not recognized as", " (consider enabling", " (JSON String");

    /** When a parser is closed, Jackson keeps thousands of its keys in a shared table, however long they are. So a parser that may have read a key longer than this is dropped without being closed. */
    private static final int LONG_KEY = 512;

    /** A parser keeps every key that it has read, so a new one takes over after this many bytes. */
    private static final int BYTES_PER_PARSER = 64 * 1024;

    private final Syntax syntax;
    private final Tokens tokens;
    private @Nullable JacksonInput input;
    private @Nullable JsonParser parser;
    private boolean mayHoldLongKey;

    /** The number of each open container's opener. Jackson refuses a deeper one. */
    private final int[] openers = new int[Syntax.MAX_DEPTH];

    private int depth;
    private boolean goesOneByOne;
    private int lastLength;

    /** Whether the parser has just ended a value and has not met the end of its text, so that it can take the next one. */
    private boolean isBetweenValues;

    JacksonTokenizer(Syntax syntax, Tokens tokens) {
        this.syntax = syntax;
        this.tokens = tokens;
    }

    /** Inside an array, a number needs no blank after it, and the end of the text is an error. */
    @Override
    public void start() {
        if (isBetweenValues) {
            reopen();
        } else {
            open("[", 1);
        }
        tokens.startNames(syntax == Syntax.STRICT);
        depth = 0;
        goesOneByOne = false;
        tokens.traits = Tokens.NOT_COMPACT | Tokens.MAY_BREAK_LINE | Tokens.OTHER_KEY_ORDER;
    }

    /** Starts so that each {@link #fill} gives one token. */
    Tokenizer startOneByOne() {
        start();
        goesOneByOne = true;
        return this;
    }

    private void open(String opening, int tokenCount) {
        close();
        input = new JacksonInput(
                opening, tokens.text, tokens.reach, tokens.limit, syntax == Syntax.LENIENT, lastLength);
        parser = syntax.factory.createParser(ObjectReadContext.empty(), input);
        for (int i = 0; i < tokenCount; i++) {
            parser.nextToken();
        }
    }

    /** A new parser costs as much as a short row does. So the last one ends its array and begins another, and its messages stay the same. */
    private void reopen() {
        JsonParser jackson = requireNonNull(parser);
        isBetweenValues = false;
        jackson.releaseBuffered(OutputStream.nullOutputStream());
        requireNonNull(input).continueWith("][", tokens.text, tokens.reach, tokens.limit, lastLength);
        jackson.nextToken();
        jackson.nextToken();
    }

    void close() {
        isBetweenValues = false;
        if (parser != null && !mayHoldLongKey) {
            parser.close();
        }
        parser = null;
        input = null;
        mayHoldLongKey = false;
    }

    @Override
    public Status fill() {
        JsonParser jackson = requireNonNull(parser);
        try {
            do {
                if (tokens.size + Tokens.STRIDE > (goesOneByOne ? Tokens.STRIDE : tokens.longs.length)) {
                    return Status.FULL;
                }
                JsonToken token = jackson.nextToken();
                int key = 0;
                if (token == JsonToken.PROPERTY_NAME) {
                    mayHoldLongKey |= jackson.currentName().length() > LONG_KEY;
                    key = ~keyStart();
                    tokens.name(jackson.currentName());
                    token = jackson.nextToken();
                }
                add(token, key, jackson);
                tokens.size += Tokens.STRIDE;
            } while (depth > 0);
        } catch (JacksonException e) {
            throw malformed(e);
        }
        lastLength = tokens.reach - requireNonNull(input).from;
        isBetweenValues = !mayHoldLongKey && !input.hasEnded() && input.handedOver() < BYTES_PER_PARSER;
        if (!isBetweenValues) {
            close();
        }
        return Status.COMPLETE;
    }

    private void add(JsonToken token, int key, JsonParser jackson) {
        int index = tokens.size;
        if (token.isStructEnd()) {
            tokens.reach = position();
            if (depth == 0) {
                throw new MalformedJson(MalformedJson.Problem.SYNTAX, "expected a value, found ]", tokens.reach);
            }
            tokens.longs[index] = Tokens.CLOSER | (token == JsonToken.END_OBJECT ? Tokens.OBJECT : Tokens.ARRAY);
            tokens.longs[index + 1] = Tokens.pair(tokens.reach - 1, tokens.reach);
            tokens.link(openers[--depth], index);
            return;
        }
        int start = tokenStart();
        tokens.reach = token == JsonToken.VALUE_STRING || token.isStructStart() ? start + 1 : position();
        int head = switch (token) {
            case START_OBJECT -> Tokens.OBJECT;
            case START_ARRAY -> Tokens.ARRAY;
            case VALUE_STRING -> passString(start);
            case VALUE_NUMBER_INT -> numberHead(Tokens.INTEGER, start);
            case VALUE_NUMBER_FLOAT -> numberHead(Tokens.FRACTION, start);
            case VALUE_TRUE -> Tokens.TRUE;
            case VALUE_FALSE -> Tokens.FALSE;
            default -> Tokens.NULL;
        };
        tokens.longs[index] = Tokens.pair(head, key);
        tokens.longs[index + 1] = Tokens.pair(start, tokens.reach);
        if (token.isStructStart()) {
            openers[depth++] = tokens.dropped + index;
        } else if (depth == 0) {
            // Jackson checks a string when it moves on, and here no token follows.
            jackson.finishToken();
        }
    }

    /** Jackson does not tell where a string ends without decoding it, so the closing quote is looked for here. */
    private int passString(int start) {
        long passed = endOfString(tokens.text, start, tokens.limit);
        tokens.reach = (int) passed;
        tokens.traits |= Tokens.high(passed);
        return Tokens.STRING | Tokens.high(passed);
    }

    /** Gives the end and the traits of a string that Jackson accepts, as {@link Strings#check} does. */
    static long endOfString(byte[] text, int start, int limit) {
        long checked = text[start] == '"' ? Strings.check(text, start + 1) : -1;
        if (checked >= 0) {
            return checked;
        }
        int end = start + 1;
        int highBits = 0;
        boolean isPlain = text[start] != '"';
        for (; end < limit && text[end] != text[start]; end += text[end] == '\\' ? 2 : 1) {
            highBits |= text[end];
            isPlain &= (text[end] & 0xFF) >= ' ' && text[end] != '\\';
        }
        end = Math.min(end, limit);
        boolean isUsual = isPlain && (highBits >= 0 || Utf8.isValid(text, start + 1, end));
        return Tokens.pair(
                end + 1, (highBits < 0 ? Tokens.NOT_ASCII : 0) | (isUsual ? Tokens.SINGLE_QUOTED : Tokens.UNUSUAL));
    }

    /** Decodes a key that has been accepted. */
    static String keyAt(byte[] text, int start, int limit, Syntax syntax) {
        if (text[start] == '"' || text[start] == '\'') {
            long passed = endOfString(text, start, limit);
            return new JsonString(text, start, (int) passed, Tokens.high(passed), syntax).text();
        }
        int i = start;
        while ((text[i] & 0xFF) > ' ' && text[i] != ':' && text[i] != '/') {
            i++;
        }
        return new String(text, start, i - start, UTF_8);
    }

    /** NaN and Infinity have no digits. */
    private int numberHead(int kind, int start) {
        int first = tokens.text[start] == '-' ? start + 1 : start;
        int point = Math.min(Padded.endOfDigits(tokens.text, first), tokens.reach);
        boolean hasPoint = point < tokens.reach && tokens.text[point] == '.';
        int end = hasPoint ? Math.min(Padded.endOfDigits(tokens.text, point + 1), tokens.reach) : point;
        return kind
                | Tokens.numberDetails(
                        first > start, point - first, hasPoint ? end - point - 1 : 0, end < tokens.reach);
    }

    /** Reads from the tokens' reach up to the next value of a container, or to its closer. */
    Member member(boolean inObject, boolean isFirst) {
        String opening = inObject ? "{" : "[";
        open(isFirst ? opening : opening + (inObject ? "\"\":[]" : "[]"), isFirst ? 1 : inObject ? 4 : 3);
        JsonParser jackson = requireNonNull(parser);
        try {
            JsonToken token = jackson.nextToken();
            String key = token == JsonToken.PROPERTY_NAME ? jackson.currentName() : null;
            if (key != null) {
                mayHoldLongKey = key.length() > LONG_KEY;
                // Jackson's own text of the key may have had Python's words replaced.
                key = keyAt(tokens.text, keyStart(), tokens.limit, syntax);
                jackson.nextToken();
            }
            return new Member(key, token.isStructEnd() ? position() - 1 : tokenStart(), position());
        } catch (JacksonException e) {
            throw malformed(e);
        } finally {
            close();
        }
    }

    /**
     * Where the key starts that Jackson has just accepted. Only blanks, a comma and comments lie between the last token and it. Jackson's
     * own location is wrong when the text ends in the number or word after the key.
     */
    private int keyStart() {
        byte[] text = tokens.text;
        int i = tokens.reach;
        while ((text[i] & 0xFF) <= ' ' || text[i] == ',' || text[i] == '/') {
            if (text[i] != '/') {
                i++;
            } else if (text[i + 1] == '*') {
                i = Bytes.indexOf(text, i + 2, tokens.limit, COMMENT_END) + COMMENT_END.length;
            } else {
                i = Bytes.indexOfLineBreak(text, i, tokens.limit);
            }
        }
        return i;
    }

    private int tokenStart() {
        return requireNonNull(input).indexOf(requireNonNull(parser).currentTokenLocation());
    }

    private int position() {
        return requireNonNull(input).indexOf(requireNonNull(parser).currentLocation());
    }

    private MalformedJson malformed(JacksonException error) {
        String message = error.getOriginalMessage();
        int end = Math.min(message.length(), MAX_MESSAGE_LENGTH);
        for (String tail : MESSAGE_TAILS) {
            int found = message.indexOf(tail);
            end = found < 0 ? end : Math.min(end, found);
        }
        String said = message.substring(0, end);
        mayHoldLongKey |= position() - tokens.reach > LONG_KEY;
        return new MalformedJson(
                problemOf(error), said.endsWith("was expecting") ? said + " a value" : said, position());
    }

    /** Jackson has no type of its own for the last two problems. RowParserTest pins their words. */
    private MalformedJson.Problem problemOf(JacksonException error) {
        String message = error.getOriginalMessage();
        if (error instanceof StreamConstraintsException) {
            return requireNonNull(parser).streamReadContext().getNestingDepth() > Syntax.MAX_DEPTH + 1
                    ? MalformedJson.Problem.TOO_DEEP
                    : MalformedJson.Problem.LONG_NUMBER;
        } else if (message.startsWith("Unexpected end-of-input")) {
            return MalformedJson.Problem.END_OF_TEXT;
        }
        return message.contains("surrogate") && !message.startsWith("Unrecognized token")
                ? MalformedJson.Problem.LONE_SURROGATE
                : MalformedJson.Problem.SYNTAX;
    }
}
