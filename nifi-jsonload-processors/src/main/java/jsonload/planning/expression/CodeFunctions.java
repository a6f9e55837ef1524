package jsonload.planning.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import jsonload.reading.input.Bytes;

/** Digests, Base64 and random ids. Text is taken as UTF-8. */
final class CodeFunctions {
    private static final List<ExprType> TEXTS = List.of(ExprType.TEXT);

    private CodeFunctions() {}

    static void addTo(FunctionCatalog catalog) {
        catalog.add("md5", ExprType.TEXT, 1, 1, TEXTS, (values, row) -> digest("MD5", values[0], row));
        catalog.add(
                "sha2",
                ExprType.TEXT,
                2,
                2,
                List.of(ExprType.TEXT, ExprType.NUMBER),
                (values, row) -> digest(sha2(values[1]), values[0], row));
        catalog.add(
                "uuid",
                ExprType.TEXT,
                0,
                0,
                TEXTS,
                (values, row) -> UUID.randomUUID().toString());
        catalog.add(
                "to_base64",
                ExprType.TEXT,
                1,
                1,
                TEXTS,
                (values, row) -> Base64.getEncoder().encodeToString(bytes(values[0], row)));
        catalog.add("from_base64", ExprType.TEXT, 1, 1, TEXTS, (values, row) -> fromBase64(values[0], row));
    }

    private static byte[] bytes(Object value, Evaluation row) {
        byte[] bytes = Casts.text(value).getBytes(UTF_8);
        row.spend(bytes.length);
        return bytes;
    }

    private static String sha2(Object length) {
        int bits = Casts.count(length);
        if (!List.of(224, 256, 384, 512).contains(bits)) {
            throw Uncomputable.expected("a digest of 224, 256, 384 or 512 bits", length);
        }
        return "SHA-" + bits;
    }

    private static String digest(String algorithm, Object value, Evaluation row) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes(value, row)));
        } catch (NoSuchAlgorithmException e) {
            throw new Uncomputable("this Java has no " + algorithm);
        }
    }

    private static String fromBase64(Object value, Evaluation row) {
        try {
            byte[] bytes = Base64.getDecoder().decode(bytes(value, row));
            String text = Bytes.utf8(bytes, 0, bytes.length);
            if (text == null) {
                throw Uncomputable.expected("Base64 of UTF-8 text", value);
            }
            return text;
        } catch (IllegalArgumentException e) {
            throw Uncomputable.expected("Base64", value);
        }
    }
}
