package jsonload.reading.json;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A cursor on the tokens of a value. The whole value is checked when it is opened, so reading it cannot fail, and passing a part or
 * reading it again costs next to nothing. Whoever reads a value leaves the cursor on its last token.
 */
public final class RowParser extends CurrentToken implements AutoCloseable {
    /** In tokens of 16 bytes. A longer value is tokenized twice: once to check it, and once in parts as it is read. */
    private static final int CAPACITY = 65_536;

    private static final int NESTED_CAPACITY = 8192;

    private final @Nullable Shape shape;

    /** An inner parser reads a part of the row of another, and shares its shape and its budget. */
    private final boolean isInner;

    /** An inner parser has none. */
    private final @Nullable RepeatedObjects repeated;

    private final ValueBudget budget;

    private @Nullable TokenFeed own;
    private @Nullable InnerParsers inner;

    /** The parser's own feed, or that of the parser whose value it reads again. */
    private @Nullable TokenFeed feed;

    private long[] longs = {};
    private int size;
    private int index;
    private int key;

    private int traits;
    private int end;

    RowParser(Syntax syntax, boolean followsShapes, long maxValues, @Nullable RepeatedObjects repeated) {
        super(syntax);
        this.repeated = repeated;
        this.shape = followsShapes ? new Shape() : null;
        this.isInner = false;
        this.budget = new ValueBudget(maxValues);
    }

    private RowParser(RowParser outer) {
        super(outer.syntax);
        this.repeated = null;
        this.shape = outer.shape;
        this.isInner = true;
        this.budget = outer.budget;
    }

    /** Checks the value that a range starts with, and moves to its first token. Throws {@link MalformedJson}. */
    public RowParser open(byte[] bytes, int from, int to) {
        return open(bytes, from, to, false);
    }

    /** The same. If the range {@code isCut} out of a longer text, a value that runs past it fails at little cost. */
    public RowParser open(byte[] bytes, int from, int to, boolean isCut) {
        TokenFeed checked = ownFeed();

        startRow();
        checked.check(bytes, from, to, isCut);
        startRow();
        end = checked.end();
        return moveTo(checked, 0);
    }

    /** Opens a value if the fast path accepts it, and tells whether it does. The parser must be rewound before it is read. */
    public boolean openIfPlain(byte[] bytes, int from, int to) {
        TokenFeed checked = ownFeed();
        startRow();
        if (!checked.accepts(bytes, from, to)) {
            return false;
        }
        end = checked.end();
        traits = checked.traits();
        return true;
    }

    /** Opens text that may be cut off or damaged. Moving on throws {@link MalformedJson} where it is, and strings must not be read. */
    public RowParser openUnchecked(byte[] bytes, int from, int to) {
        TokenFeed unchecked = ownFeed();
        unchecked.startUnchecked(bytes, from, to);
        unchecked.refill();
        return moveTo(unchecked, 0);
    }

    private void startRow() {
        if (!isInner) {
            budget.reset();
        }
    }

    private TokenFeed ownFeed() {
        if (own == null) {
            own = new TokenFeed(syntax, shape, isInner ? NESTED_CAPACITY : CAPACITY, repeated);
        }
        return own;
    }

    private RowParser moveTo(TokenFeed source, int token) {
        Tokens tokens = source.tokens;
        // Storing a reference costs the garbage collector far more than these tests.
        if (feed != source || text != tokens.text || longs != tokens.longs) {
            feed = source;
            text = tokens.text;
            longs = tokens.longs;
        }
        size = tokens.size;
        traits = source.traits();
        load(token);
        return this;
    }

    private void load(int token) {
        index = token;
        long range = longs[token + 1];
        head = (int) longs[token];
        key = Tokens.high(longs[token]);
        from = (int) range;
        to = Tokens.high(range);
    }

    boolean takeRouted(Router router) {
        return own != null && own.takeRouted(router);
    }

    void routeBy(Router router) {
        ownFeed().routeBy(router);
    }

    /** A new parser for parts of this one's rows. Until it opens a value, it never takes text for compact. */
    RowParser newInner() {
        RowParser other = new RowParser(this);
        other.traits = Tokens.NOT_COMPACT;
        return other;
    }

    /** Readies a parser that opens nothing for {@link #show}. */
    RowParser showTokensOf(byte[] bytes) {
        if (text != bytes) {
            text = bytes;
        }
        return this;
    }

    /** Stands on a scalar, and has no other token to move to. */
    RowParser show(int tokenHead, int start, int stop) {
        head = tokenHead;
        from = start;
        to = stop;
        return this;
    }

    /** Whether all the tokens of the opened value are listed. */
    boolean isWhole() {
        return hasAtMost(CAPACITY);
    }

    boolean hasAtMost(int tokens) {
        return requireNonNull(feed).hasAtMost(tokens);
    }

    /** The traits that the opened value gives to a row around it. */
    int traitsForRow() {
        return mayRepeatKeys() ? traits : traits & ~Tokens.OTHER_KEY_ORDER;
    }

    boolean isCompact() {
        return (traits & Tokens.NOT_COMPACT) == 0;
    }

    /** Moves back to the first token of the value that was opened last, which must still be in its place. */
    public RowParser rewind() {
        TokenFeed source = requireNonNull(own);
        source.restart();
        startRow();
        return moveTo(source, 0);
    }

    /** Opens other text with the nested parser, which leaves this one where it is. The next use of the nested parser ends this one. */
    public RowParser openNested(byte[] bytes, int from, int to) {
        return nested().open(bytes, from, to);
    }

    /** Puts the nested parser on a value of this one's text. It shares this parser's tokens where they hold that value. */
    public RowParser reread(int from, int to) {
        return reread(text, from, to);
    }

    /** The same for a scalar, which needs no tokens. */
    RowParser reread(JsonValue scalar, int tokenHead) {
        RowParser other = nested().showTokensOf(scalar.bytes).show(tokenHead, scalar.from, scalar.to);
        other.feed = null;
        other.traits = (tokenHead & Tokens.STRING_TRAITS) | (scalar.isVerbatim() ? 0 : Tokens.NOT_COMPACT);
        other.end = scalar.to;
        return other;
    }

    RowParser reread(byte[] bytes, int from, int to) {
        return showIn(nested(), bytes, from, to);
    }

    /** The same with the parser that is kept for containers. */
    RowParser rereadContainer(byte[] bytes, int from, int to) {
        return showIn(inner().forContainers(), bytes, from, to);
    }

    private RowParser showIn(RowParser other, byte[] bytes, int from, int to) {
        TokenFeed source = feed;
        int token = source == null ? -1 : source.find(bytes, from, to);
        if (source == null || token < 0) {
            return other.open(bytes, from, to);
        }
        other.end = source.tokens.endOf(token);
        return other.moveTo(source, token);
    }

    /** The nested parser, for text that is checked while this one's value is still needed. */
    public RowParser nested() {
        return inner().nested();
    }

    InnerParsers inner() {
        if (inner == null) {
            inner = new InnerParsers(this);
        }
        return inner;
    }

    /** Reads the comma and the key before the next value of a container that is not opened whole. Throws {@link MalformedJson}. */
    public Member member(byte[] bytes, int from, int to, boolean inObject, boolean isFirst) {
        return ownFeed().member(bytes, from, to, inObject, isFirst);
    }

    /** Moves to the next member of the container that was entered last, and tells whether there is one. If not, it is at the closer. */
    public boolean next() {
        load(index + Tokens.STRIDE == size ? refill() : index + Tokens.STRIDE);
        return (head & Tokens.CLOSER) == 0;
    }

    /** Returns the index of the next token. */
    private int refill() {
        TokenFeed source = requireNonNull(feed);
        int next = source.refill();
        longs = source.tokens.longs;
        size = source.tokens.size;
        return next;
    }

    /** Passes the current value, and returns the index after it. */
    public int skipValue() {
        if (opens()) {
            int distance = head >>> Tokens.DETAIL_SHIFT;
            if (distance == 0) {
                while (next()) {
                    skipValue();
                }
            } else {
                load(index + distance);
            }
        }
        return position();
    }

    /** The key of the current member of an object, which must not have been passed. */
    public String key() {
        return key >= 0 ? requireNonNull(shape).places[key].name : unlearntKey();
    }

    private String unlearntKey() {
        Tokens tokens = requireNonNull(feed).tokens;
        String name = tokens.nameAt(index);
        return name != null ? name : JacksonTokenizer.keyAt(text, ~key, tokens.limit, syntax);
    }

    /** What a table makes of that key. The shape keeps the answer, so that most keys need no lookup. */
    public <T> T meaningIn(KeyTable<T> table) {
        if (key < 0) {
            return table.get(key());
        }
        Place place = requireNonNull(shape).places[key];
        return table.get(place.name, place.indexIn(table));
    }

    /** Writes the current member's key and its colon, as compact JSON. */
    public void writeKey(JsonOutput json) {
        Place place = key < 0 ? null : requireNonNull(shape).places[key];
        (place != null && place.isVerbatim ? json.raw(place.key, 0, place.keyLength) : json.string(key())).put(':');
    }

    /** Passes the current value. Only {@link JsonValueReader} can tell whether it breaks a rule. */
    public JsonValue value() {
        return opens()
                ? new JsonContainer(token(), text, tokenStart(), skipValue(), isVerbatim(), this)
                : scalarOrString();
    }

    /** Whether it is certain that all of the opened value is compact, strict JSON, with its strings as {@link JsonValue#writeTo} has them. */
    boolean isVerbatim() {
        return (traits & (syntax == Syntax.STRICT ? Tokens.NOT_COMPACT : Tokens.NOT_COMPACT | Tokens.ESCAPED)) == 0;
    }

    boolean mayHaveEscapes() {
        return (traits & (Tokens.ESCAPED | Tokens.UNUSUAL)) != 0;
    }

    boolean mayHaveLoneSurrogate() {
        return (traits & Tokens.UNUSUAL) != 0;
    }

    /**
     * For an object that the fast path has passed because an earlier row had it too, gives the same identity in each such row. Otherwise null.
     */
    public @Nullable Object identityOfRepeated(int start) {
        return repeated == null ? null : repeated.passedAt(start);
    }

    /** Whether it is not certain that no object of the opened value has a key twice. */
    public boolean mayRepeatKeys() {
        return requireNonNull(feed).mayRepeatKeys();
    }

    /** Whether it is certain that the opened value has no line break outside its strings, nor any in them. */
    public boolean stayedOnLine() {
        return (traits & Tokens.MAY_BREAK_LINE) == 0;
    }

    /** Counts values of the opened row that are about to be held in memory, and fails the input when there are too many. */
    public void spend(int count) {
        budget.spend(count);
    }

    long spent() {
        return budget.spent();
    }

    /** The index after the value that was opened. */
    public int end() {
        return end;
    }

    boolean canLearn() {
        return shape == null || !shape.isFull();
    }

    /** Lets go of the text. The parser can be opened again. */
    @Override
    public void close() {
        text = Tokens.NO_TEXT;
        if (own != null) {
            own.release();
        }
        if (inner != null) {
            inner.close();
        }
    }
}
