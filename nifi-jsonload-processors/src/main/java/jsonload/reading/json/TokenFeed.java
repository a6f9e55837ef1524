package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Has values tokenized: by the fast path if it accepts them, and else by Jackson. */
final class TokenFeed {
    /** Where the fast path gives up this close to the end of the text, the end may be the cause. */
    private static final int NEAR_END = 16;

    final Tokens tokens;
    private final Syntax syntax;
    private final @Nullable ShapeTokenizer fast;
    private final @Nullable Shape shape;
    private @Nullable JacksonTokenizer jackson;

    /** The tokenizer of a value that is too long for the tokens to hold at once. */
    private @Nullable Tokenizer streaming;

    private boolean isWhole;
    private boolean isAtStart;
    private boolean areKeysChecked;
    private boolean mayRepeatKeys;

    private int start;
    private int end;
    private int traits;

    /** Without a shape there is no fast path. */
    TokenFeed(Syntax syntax, @Nullable Shape shape, int capacity) {
        this.syntax = syntax;
        this.shape = shape;
        this.tokens = new Tokens(capacity);
        this.fast = shape == null ? null : new ShapeTokenizer(shape, tokens);
    }

    /** Checks a whole value, and leaves the tokens with its first part. If the text {@code isCut}, its end is not worth a message. */
    void check(byte[] text, int from, int to, boolean isCut) {
        if (fast == null || !checkWith(fast, text, from, to)) {
            if (fast != null && isCut && tokens.reach >= to - NEAR_END) {
                throw new MalformedJson(MalformedJson.Problem.END_OF_TEXT, "the text ends", to);
            }
            checkWith(jackson(), text, from, to);
        }
    }

    private boolean checkWith(Tokenizer tokenizer, byte[] text, int from, int to) {
        Tokenizer.Status status = startWith(tokenizer, text, from, to);
        isWhole = status == Tokenizer.Status.COMPLETE;
        while (status == Tokenizer.Status.FULL) {
            tokens.drop();
            status = tokenizer.fill();
        }
        end = tokens.reach;
        traits = tokens.traits;
        if (!isWhole && status == Tokenizer.Status.COMPLETE) {
            startWith(tokenizer, text, from, to);
            streaming = tokenizer;
        }
        return status == Tokenizer.Status.COMPLETE;
    }

    private Tokenizer.Status startWith(Tokenizer tokenizer, byte[] text, int from, int to) {
        streaming = null;
        areKeysChecked = false;
        isWhole = false;
        start = from;
        isAtStart = true;
        tokens.start(text, from, to);
        tokenizer.start();
        Tokenizer.Status status = tokenizer.fill();
        while (status == Tokenizer.Status.FULL && tokens.grow()) {
            status = tokenizer.fill();
        }
        return status;
    }

    /** Leaves the tokens empty, and the value unchecked. Its first error is thrown once all that lies before it has been read. */
    void startUnchecked(byte[] text, int from, int to) {
        isWhole = false;
        tokens.start(text, from, to);
        streaming = jackson().startOneByOne();
        traits = tokens.traits | Tokens.UNUSUAL;
    }

    /** Replaces the tokens by the next part of a long value. */
    void refill() {
        isAtStart = false;
        tokens.drop();
        requireNonNull(streaming).fill();
    }

    /** Brings back the first part of a long value. */
    void restart() {
        Tokenizer tokenizer = streaming;
        if (tokenizer != null && !isAtStart) {
            startWith(tokenizer, tokens.text, start, tokens.limit);
            streaming = tokenizer;
        }
    }

    /** The index of the token for the value in a range, or -1 if the tokens do not hold all of that value. */
    int find(byte[] text, int from, int to) {
        return isWhole && text == tokens.text ? tokens.find(from, to) : -1;
    }

    /** Whether it is not certain that no object of the value has a key twice. */
    boolean mayRepeatKeys() {
        if ((traits & Tokens.OTHER_KEY_ORDER) == 0) {
            return false;
        } else if (!areKeysChecked) {
            mayRepeatKeys = !isWhole || shape == null || shape.mayRepeatKeys(tokens);
            areKeysChecked = true;
        }
        return mayRepeatKeys;
    }

    int end() {
        return end;
    }

    int traits() {
        return traits;
    }

    /** It leaves the tokens without a value. */
    Member member(byte[] text, int from, int to, boolean inObject, boolean isFirst) {
        isWhole = false;
        tokens.start(text, from, to);
        Member member = fast == null ? null : fast.member(inObject, isFirst);
        return member != null ? member : jackson().member(inObject, isFirst);
    }

    private JacksonTokenizer jackson() {
        if (jackson == null) {
            jackson = new JacksonTokenizer(syntax, tokens);
        }
        return jackson;
    }

    /** Lets go of the text. */
    void release() {
        tokens.start(Tokens.NO_TEXT, 0, 0);
        if (jackson != null) {
            jackson.close();
        }
    }
}
