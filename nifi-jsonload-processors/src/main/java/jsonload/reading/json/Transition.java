package jsonload.reading.json;

import org.jspecify.annotations.Nullable;

/**
 * The text that has led from a {@link Point} to the next token: blanks, a comma, a key and its colon, and the token's first byte.
 */
final class Transition extends Literal {

    /** How far the token's first byte is from the point. */
    int offset;

    /** The token's head, as far as its first byte tells. */
    long head;

    /** The traits that this text gives to the row. */
    int traits;

    /** The place of the value that the token starts or closes, and the point after the token. */
    final Place place;

    final Point next;

    /** The transition to try when this one does not match. */
    @Nullable
    Transition alternative;

    /** A transition that is never compared, and whose numbers are set anew for each token. */
    Transition(Place place, Point next) {
        this.place = place;
        this.next = next;
    }

    /** Learns the transition that has just been taken from an index. */
    Transition(Transition taken, byte[] text, int from) {
        super(text, from, from + taken.offset);
        offset = taken.offset;
        head = taken.head;
        traits = taken.traits;
        place = taken.place;
        next = taken.next;
    }
}
