package jsonload.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jsonload.model.fault.BadSetting;
import jsonload.testing.Trial;

/** Any text in a property is refused as a bad setting, or loads a sample with every row accounted for. */
public final class SettingTargets {
    private static final String SAMPLE =
            "{'a':1,'b':'x','c':[{'b':2.5},3],'d':'2026-03-09 10:00:00'}\n{'a':null,'b':'7','c':{'b':[]},'d':1e999}";

    private SettingTargets() {}

    private static void check(byte[] text, String... properties) {
        for (String property : properties) {
            try {
                Trial trial = Trial.of(SAMPLE, property + new String(text, UTF_8));
                assertEquals(
                        trial.counts().total(),
                        trial.records().size()
                                + trial.bad().size()
                                + trial.counts().filtered());
            } catch (BadSetting e) {
                assertTrue(property.startsWith(e.property() + "="), e.getMessage());
            }
        }
    }

    public static final class Paths {
        private Paths() {}

        public static void fuzzerTestOneInput(byte[] data) {
            check(data, "JSON Paths=", "JSON Root=");
        }
    }

    public static final class Expressions {
        private Expressions() {}

        public static void fuzzerTestOneInput(byte[] data) {
            check(data, "Where=", "Columns=", "Columns=v = ");
        }
    }

    public static final class Types {
        private Types() {}

        public static void fuzzerTestOneInput(byte[] data) {
            check(data, "Column Types=");
        }
    }
}
