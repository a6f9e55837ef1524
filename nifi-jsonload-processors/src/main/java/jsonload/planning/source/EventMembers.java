package jsonload.planning.source;

import java.util.List;
import java.util.function.Supplier;
import jsonload.reading.path.Step;
import jsonload.reading.rows.EnvelopePath;
import org.jspecify.annotations.Nullable;

/** What the ^ paths of a pass start from in the current event. See {@link CurrentRow#envelopeMember}. */
final class EventMembers {
    /** For each path, the key of the event's member that it reads, or null when it reads the whole event. */
    private final @Nullable String[] keys;

    private final @Nullable Object[] members;
    private final boolean[] isExact;

    EventMembers(List<EnvelopePath> paths) {
        this.keys = paths.stream()
                .map(path -> path.level() < 0
                        ? null
                        : ((Step.Key) path.path().steps().getFirst()).name())
                .toArray(String[]::new);
        this.members = new Object[keys.length];
        this.isExact = new boolean[keys.length];
    }

    @Nullable
    Object get(int path) {
        return members[path];
    }

    /** Starts on an event. The supplier gives all its text. */
    void start(Supplier<byte[]> event) {
        for (int i = 0; i < keys.length; i++) {
            members[i] = keys[i] == null ? event.get() : null;
            isExact[i] = false;
        }
    }

    /** Whether a path reads the member of this key. One that is spelt as the path has it comes before one in another letter case. */
    boolean wants(String key) {
        for (int i = 0; i < keys.length; i++) {
            if (!isExact[i] && key.equalsIgnoreCase(keys[i])) {
                return true;
            }
        }
        return false;
    }

    void put(String key, byte[] text) {
        for (int i = 0; i < keys.length; i++) {
            if (!isExact[i] && key.equalsIgnoreCase(keys[i])) {
                members[i] = text;
                isExact[i] = key.equals(keys[i]);
            }
        }
    }
}
