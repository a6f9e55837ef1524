package jsonload.reading.json;

import jsonload.reading.input.Padded;

/** A key that is written many times, with a comma before it and a colon after it. See {@link JsonOutput#encloseMembers}. */
public final class MemberKey {
    /** It is padded, which makes it quicker to copy. */
    private final byte[] text;

    public MemberKey(String name) {
        text = new JsonOutput().put(',').string(name).put(':').toPaddedBytes();
    }

    public JsonOutput writeTo(JsonOutput json) {
        return json.raw(text, 0, text.length - Padded.PADDING);
    }
}
