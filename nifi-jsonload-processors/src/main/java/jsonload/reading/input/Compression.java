package jsonload.reading.input;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** The codecs, under Doris's names. */
public enum Compression {
    AUTO,
    PLAIN,
    GZ,
    BZ2,
    LZ4,
    ZSTD,
    XZ,
    DEFLATE,
    SNAPPY;

    /** The same 128 MB that zstd allows its window by default. */
    private static final int XZ_MEMORY_KIB = 128 * 1024;

    /** The codec to use for input that starts with these bytes. */
    Compression resolve(byte[] head, int length) {
        if (this != AUTO) {
            return length == 0 ? PLAIN : this;
        } else if (head[0] == '{' || head[0] == '[') {
            return PLAIN;
        } else if (GzipCompressorInputStream.matches(head, length)) {
            return GZ;
        } else if (BZip2CompressorInputStream.matches(head, length)) {
            return BZ2;
        } else if (FramedLZ4CompressorInputStream.matches(head, length)) {
            return LZ4;
        } else if (ZstdUtils.matches(head, length)) {
            return ZSTD;
        } else if (FramedSnappyCompressorInputStream.matches(head, length)) {
            return SNAPPY;
        } else if (XZCompressorInputStream.matches(head, length)) {
            return XZ;
        }
        return DeflateCompressorInputStream.matches(head, length) ? DEFLATE : PLAIN;
    }

    InputStream open(InputStream in) throws IOException {
        return switch (this) {
            case AUTO, PLAIN -> in;
            case GZ ->
                GzipCompressorInputStream.builder()
                        .setOnMemberEnd(member -> skipPadding(in))
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case BZ2 -> new BZip2CompressorInputStream(in, true);
            case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
            case ZSTD -> new ZstdCompressorInputStream(in);
            case XZ ->
                XZCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .setMemoryLimitKiB(XZ_MEMORY_KIB)
                        .get();
            case SNAPPY -> new FramedSnappyCompressorInputStream(in);
            case DEFLATE -> new ZlibMembers(in);
        };
    }

    /** Tapes and editors leave zeros or white space after a gzip member. */
    private static void skipPadding(InputStream in) throws IOException {
        int c;
        do {
            in.mark(1);
            c = in.read();
        } while (c == 0 || c == ' ' || c == '\n' || c == '\r' || c == '\t');
        in.reset();
    }
}
