package jsonload.model.value;

/** JSON text as the value of an expression. It is text to every column but a JSON one, which takes it without quotes. */
public record JsonFragment(String text) {
    /** The text of a fragment, and any other value as it is. */
    public static Object unwrap(Object value) {
        return value instanceof JsonFragment fragment ? fragment.text : value;
    }

    @Override
    public String toString() {
        return text;
    }
}
