package jsonload.reading.rows;

import java.util.List;
import jsonload.model.fault.Fault;
import jsonload.reading.path.JsonPath;
import jsonload.reading.path.Step;

/**
 * A {@code ^} path, cut where it leaves the way to the root.
 *
 * @param anchor the step of the root at which the documents begin that each have a value of their own
 * @param level the step of the root whose container has the wanted member, or -1 for the anchor's whole document
 * @param rest the steps to take inside that member
 */
public record EnvelopePath(JsonPath path, int anchor, int level, List<Step> rest) {
    static final String BEYOND_END = "the input is damaged or cut off before the end of what its ^ path reads";

    /** @throws IllegalArgumentException if the path does not fit the root */
    public static EnvelopePath of(JsonPath path, JsonPath root) {
        List<Step> steps = path.steps();
        int shared = 0;
        int anchor = 0;
        while (shared < Math.min(steps.size(), root.steps().size())
                && steps.get(shared).equals(root.steps().get(shared))) {
            anchor = steps.get(shared++).fansOut() ? shared : anchor;
        }
        boolean branches = shared < Math.min(steps.size(), root.steps().size())
                && (steps.get(shared) instanceof Step.Key
                        || (steps.get(shared) instanceof Step.Index(int index)
                                && index >= 0
                                && root.steps().get(shared) instanceof Step.Index))
                && !(root.steps().get(shared) instanceof Step.Members);
        if (steps.subList(shared, steps.size()).contains(new Step.Members())) {
            throw new IllegalArgumentException(
                    "the path " + path + " has a wildcard for keys (.*) where JSON Root has none");
        }
        int taken = branches ? shared + 1 : shared;
        return new EnvelopePath(path, anchor, taken == anchor ? -1 : taken - 1, steps.subList(taken, steps.size()));
    }

    /** Whether the document that this path reads is the row itself. */
    public boolean readsRow(JsonPath root) {
        return anchor == root.steps().size();
    }

    /** Whether a row is bad because the input ends before the value of such a path does. */
    public static boolean wasBeyondEnd(Fault fault) {
        return fault.reason().contains(BEYOND_END);
    }
}
