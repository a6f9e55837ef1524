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

    private @Nullable Router router;

    /** Whether the value has been routed, so that the tokens are only its two brackets. */
    private boolean isRouted;

    private boolean holdsSlots;
    private boolean isWhole;
    private boolean isAtStart;
    private boolean areKeysChecked;
    private boolean mayRepeatKeys;

    private int start;
    private int end;
    private int traits;

    /** Without a shape there is no fast path. */
    TokenFeed(Syntax syntax, @Nullable Shape shape, int capacity, @Nullable RepeatedObjects repeated) {
        this.syntax = syntax;
        this.shape = shape;
        this.tokens = new Tokens(capacity);
        this.fast = shape == null ? null : new ShapeTokenizer(shape, tokens, repeated);
    }

    /** Checks a whole value, and leaves the tokens with its first part. If the text {@code isCut}, its end is not worth a message. */
    void check(byte[] text, int from, int to, boolean isCut) {
        if (!route(text, from, to)) {
            list(text, from, to, isCut);
        }
    }

    /** The same without Jackson. Tells whether the value was accepted. */
    boolean accepts(byte[] text, int from, int to) {
        return route(text, from, to) || (fast != null && checkWith(fast, text, from, to));
    }

    private boolean route(byte[] text, int from, int to) {
        Router own = router;
        holdsSlots = false;
        if (own == null) {
            return false;
        }
        tokens.start(text, from, to);
        int reach = own.read(tokens.text, from, to);
        if (reach < 0) {
            return false;
        }
        tokens.holdBrackets(from, reach);
        isRouted = true;
        holdsSlots = true;
        isWhole = false;
        areKeysChecked = false;
        start = from;
        end = reach;
        traits = own.traits;
        return true;
    }

    /** Without the fast path nothing is routed. */
    void routeBy(Router other) {
        router = fast == null ? null : other;
        holdsSlots = false;
    }

    /** Whether a router has the slots of the value, and has not given them out. */
    boolean takeRouted(Router wanted) {
        boolean holds = holdsSlots && router == wanted;
        holdsSlots = false;
        return holds;
    }

    private void list(byte[] text, int from, int to, boolean isCut) {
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
        isRouted = false;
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
        isRouted = false;
        isWhole = false;
        tokens.start(text, from, to);
        streaming = jackson().startOneByOne();
        traits = tokens.traits | Tokens.UNUSUAL;
    }

    /** Replaces the tokens by the next part of a long value, or by all those of a routed one. Returns the index of the next token. */
    int refill() {
        if (isRouted) {
            requireNonNull(router).wasInVain();
            list(tokens.text, start, tokens.limit, false);
            return Tokens.STRIDE;
        }
        isAtStart = false;
        tokens.drop();
        requireNonNull(streaming).fill();
        return 0;
    }

    /** Brings back the first part of a long value. */
    void restart() {
        Tokenizer tokenizer = streaming;
        if (tokenizer != null && !isAtStart && !isRouted) {
            startWith(tokenizer, tokens.text, start, tokens.limit);
            streaming = tokenizer;
        }
    }

    /** The index of the token for the value in a range, or -1 if the tokens do not hold all of that value. A router hears when its whole row is asked for. */
    int find(byte[] text, int from, int to) {
        if (isRouted && from == start && text == tokens.text) {
            requireNonNull(router).wasInVain();
        }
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

    boolean hasAtMost(int count) {
        return isWhole && tokens.size <= Tokens.STRIDE * count;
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
        router = null;
        isRouted = false;
        tokens.start(Tokens.NO_TEXT, 0, 0);
        if (jackson != null) {
            jackson.close();
            tokens.forgetNames();
        }
    }
}
