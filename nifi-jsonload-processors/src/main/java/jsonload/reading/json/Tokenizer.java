package jsonload.reading.json;

/** Checks one value, and fills {@link Tokens} with it. */
interface Tokenizer {
    enum Status {
        COMPLETE,
        /** The tokens have no room left. The next call goes on from there. */
        FULL,
        /** The text may or may not be JSON. */
        NOT_ACCEPTED
    }

    /** Starts on the value at the tokens' reach. */
    void start();

    Status fill();
}
