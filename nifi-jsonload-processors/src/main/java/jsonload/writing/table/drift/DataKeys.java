package jsonload.writing.table.drift;

import java.util.regex.Pattern;

/** Tells the objects whose keys are data, such as a map by user, from those whose keys are fields. */
public final class DataKeys {
    public static final int MAX_FIELDS = 200;

    /** A date, perhaps with a time; a UUID; a number of five or more digits; or sixteen or more hex digits. */
    private static final Pattern DATA = Pattern.compile(
            "\\d{4}([-/])\\d\\d\\1\\d\\d([T ]\\d.*)?|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|-?\\d{5,}|\\p{XDigit}{16,}");

    private DataKeys() {}

    public static boolean isData(String key) {
        return DATA.matcher(key).matches();
    }
}
