package jsonload.sandbox;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.file.Path;

/** Where the sandbox finds what the build made. */
final class Project {
    static final Path TARGET = requireNonNull(locationOf(Project.class).getParent());
    static final Path MODULE = requireNonNull(TARGET.getParent());
    static final Path FLOWS = MODULE.resolve("../../docs/flows").normalize();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Project() {}

    /** The jar or folder that a class was loaded from. */
    static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
