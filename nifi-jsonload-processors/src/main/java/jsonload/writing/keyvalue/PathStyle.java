package jsonload.writing.keyvalue;

/** The ways to write the path of a leaf. In each, different leaves of a document have different paths. */
public enum PathStyle {
    SLASH("") {
        @Override
        void appendKey(StringBuilder path, String key) {
            if (!path.isEmpty()) {
                path.append('/');
            } else if (key.isEmpty()) {
                // Else {"":[1]} would have the path of [1].
                path.append("\\0");
            }
            appendEscaped(path, key, "\\/[");
        }
    },
    JSONPATH("$") {
        @Override
        void appendKey(StringBuilder path, String key) {
            if (isPlainName(key)) {
                path.append('.').append(key);
            } else {
                appendEscaped(path.append("['"), key, "\\'");
                path.append("']");
            }
        }
    },
    POINTER("") {
        @Override
        void appendKey(StringBuilder path, String key) {
            path.append('/').append(key.replace("~", "~0").replace("/", "~1"));
        }

        @Override
        void appendIndex(StringBuilder path, long index) {
            path.append('/').append(index);
        }
    };

    /** The path of the document itself. */
    final String top;

    PathStyle(String top) {
        this.top = top;
    }

    abstract void appendKey(StringBuilder path, String key);

    void appendIndex(StringBuilder path, long index) {
        path.append('[').append(index).append(']');
    }

    private static void appendEscaped(StringBuilder path, String key, String special) {
        int from = 0;
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            if (c < 'a' && special.indexOf(c) >= 0) {
                path.append(key, from, i).append('\\');
                from = i;
            }
        }
        path.append(from == 0 ? key : key.substring(from));
    }

    private static boolean isPlainName(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (!Character.isLetterOrDigit(key.charAt(i)) && key.charAt(i) != '_') {
                return false;
            }
        }
        return !key.isEmpty();
    }
}
