package jsonload.reading.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import jsonload.testing.Trial;
import jsonload.testing.Trickle;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static byte[] pack(String codec, String... members) throws Exception {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(codec, all)) {
                out.write(Trial.json(member).getBytes(UTF_8));
            }
        }
        return all.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"gz,GZ", "bzip2,bz2", "lz4-framed,lz4", "zstd,zstd", "xz,xz", "deflate,Deflate"})
    void readsEveryMemberAndFailsWhenCutOff(String codec, String name) throws Exception {
        byte[] packed = pack(codec, "{'v':1}\n", "{'v':2}\n");
        assertEquals("{v=1} {v=2}", Trial.of(packed, "Compression=" + name).shown());
        for (Trickle trickle : Trickle.all(packed)) {
            assertEquals(
                    "{v=1} {v=2}",
                    Trial.of(trickle, -1, Map.of(), Trial.texts()).shown());
        }
        int first = pack(codec, "{'v':1}\n").length;
        for (int length = 12; length < packed.length; length++) {
            byte[] cut = Arrays.copyOf(packed, length);
            if (length != first) {
                assertFails("cannot be decompressed", () -> Trial.of(cut));
            }
        }
        assertFails("cannot be decompressed", () -> Trial.of("{'v':1}", "Compression=" + name));
    }

    @ParameterizedTest
    @CsvSource({"GBK,GBK,", "UTF-16LE,UTF-8,\uFEFF", "UTF-16BE,GBK,\uFEFF", "UTF-32LE,UTF-8,\uFEFF", "UTF-8,GBK,\uFEFF"
    })
    void readsCharacterSetsAndLetsTheMarkWin(String actual, String stated, String mark) {
        byte[] bytes = (Objects.toString(mark, "") + Trial.json("{'v':'北京'}\n".repeat(3000)))
                .getBytes(Charset.forName(actual));
        for (Trickle trickle : Trickle.all(bytes)) {
            assertEquals(
                    "{v=`北京`} ".repeat(3000).strip(),
                    Trial.of(trickle, -1, Map.of(), Trial.texts("Character Set=" + stated))
                            .shown());
        }
    }

    @Test
    void aByteThatTheSetLacksCostsOneRow() {
        assertEquals(
                "{v=`я`} !encoding",
                Trial.of(
                                Trial.json("{'v':'\u0098'}\n{'v':'\u00ff'}").getBytes(ISO_8859_1),
                                "Character Set=windows-1251")
                        .shown());
    }
}
