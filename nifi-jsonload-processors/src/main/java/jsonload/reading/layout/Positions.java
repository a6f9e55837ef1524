package jsonload.reading.layout;

import java.util.List;

/**
 * The names of the places in a row that is an array.
 *
 * @param open whether a row may be longer, with c0, c1 and so on by position for the elements past the names
 */
public record Positions(List<String> names, boolean open) {
    public static final Positions NUMBERED = new Positions(List.of(), true);

    /** The key of an element that nothing names. */
    public static String numbered(int index) {
        return "c" + index;
    }

    /** The position for which a key stands, or -1. */
    public static int indexOf(String key) {
        return key.matches("c(0|[1-9]\\d{0,8})") ? Integer.parseInt(key.substring(1)) : -1;
    }

    String nameOf(int index) {
        return index < names.size() ? names.get(index) : numbered(index);
    }
}
