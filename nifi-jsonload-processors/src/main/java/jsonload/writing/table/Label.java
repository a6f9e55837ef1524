package jsonload.writing.table;

import jsonload.model.fault.BadSetting;
import jsonload.planning.option.Options;

/** Names a load that is to happen once. The filename is only recorded. */
public record Label(String text, String filename) {
    /** The label and the table's name form a primary key, whose length MariaDB and MySQL limit. */
    static final int MAX_LENGTH = 512;

    public Label {
        if (text.codePointCount(0, text.length()) > MAX_LENGTH || text.indexOf('\0') >= 0) {
            throw new BadSetting(Options.LABEL.name(), "a label has at most " + MAX_LENGTH + " characters, and no NUL");
        }
    }
}
