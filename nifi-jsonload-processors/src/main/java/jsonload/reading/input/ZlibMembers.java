package jsonload.reading.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads every zlib member of a stream. The libraries stop after the first without a word. */
final class ZlibMembers extends InflaterInputStream {
    ZlibMembers(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        while (count < 0 && startNextMember()) {
            count = super.read(target, offset, length);
        }
        return count;
    }

    private boolean startNextMember() throws IOException {
        if (inf.needsDictionary()) {
            throw new ZipException("the stream needs a preset dictionary");
        }
        int unread = inf.getRemaining();
        if (unread == 0) {
            len = in.read(buf);
            unread = len;
        }
        if (unread < 0) {
            return false;
        }
        inf.reset();
        inf.setInput(buf, len - unread, unread);
        return true;
    }
}
