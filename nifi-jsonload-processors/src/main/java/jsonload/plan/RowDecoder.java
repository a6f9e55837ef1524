package jsonload.plan;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import jsonload.decode.Decoder;
import jsonload.decode.Fields;
import jsonload.decode.PlainValues;
import jsonload.expression.Evaluation;
import jsonload.expression.Uncomputable;
import jsonload.extract.Target;
import jsonload.extract.UnknownMember;
import jsonload.fault.BadSetting;
import jsonload.fault.Fault;
import jsonload.fault.Misfit;
import jsonload.json.JsonContainer;
import jsonload.json.JsonValue;
import jsonload.json.JsonValueReader;
import jsonload.json.RowParser;
import jsonload.json.TokenType;
import jsonload.name.KeyPath;
import jsonload.rows.RowScanner;
import jsonload.rows.RowText;
import jsonload.value.DecodeContext;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a row plan on the rows of one pass. This alone decides whether a row of sound JSON is good, bad or filtered, for
 * inference and for every sink.
 */
public final class RowDecoder implements RowValidator, AcceptedRow {
    private static final Fault ARRAY_ROW = new Fault(
            Fault.Kind.SHAPE, "expected an object as the row, found an array; JSON Paths such as $[0] read arrays");

    private static final int MAX_IGNORED_KEYS = 20;
    private static final int MAX_IGNORED_KEY_LENGTH = 256;

    private final RowPlan plan;
    private final RowPlan.Extraction extraction;
    private final DecodeContext context;
    private final RowScanner scanner;
    private final @Nullable Evaluation evaluation;
    private final @Nullable EnvelopeValues envelope;
    private final MatchedSources matched;
    private final RowMemory memory;
    private @Nullable Object[] slots = {};
    private @Nullable JsonContainer members;
    private Map<String, @Nullable Object> unknown = Map.of();
    private @Nullable Fault fault;
    private List<NewKey> newKeys = List.of();
    private boolean filtered;
    private boolean deletes;
    private final Set<String> ignoredKeys = new LinkedHashSet<>(0);

    /** The supplier gives the instant of now(), which must be the same in every pass over an input. */
    public RowDecoder(
            RowPlan plan, DecodeContext context, RowScanner scanner, RowMemory memory, Supplier<Instant> now) {
        this.memory = memory;
        this.plan = plan;
        this.extraction = plan.extraction();
        this.context = context;
        this.scanner = scanner;
        this.evaluation = plan.computation().isEmpty() && plan.deletion() == null
                ? null
                : new Evaluation(plan.options().times(), context, now.get());
        this.envelope = extraction.envelopePaths().isEmpty() ? null : new EnvelopeValues(plan, scanner);
        this.matched = new MatchedSources(extraction.sources());
    }

    @Override
    public void visit(RowParser parser) {
        context.startRow();
        slots = new Object[extraction.slotCount()];
        filtered = false;
        Fault found = plan.unknownKeys() instanceof RowPlan.UnknownKeys.Kept kept
                ? extractAll(parser, kept.reader())
                : extractSources(parser);
        fault = found != null ? found : complete(parser);
    }

    @Override
    public void visit(RowParser parser, int length) {
        visit(memory.guard(parser, length));
    }

    /** Reads a row whose keys are all columns. */
    private @Nullable Fault extractAll(RowParser parser, JsonValueReader reader) {
        if (parser.token() != TokenType.START_OBJECT) {
            parser.skipValue();
            return ARRAY_ROW;
        }
        int start = parser.tokenStart();
        Object row = reader.read(parser);
        if (row instanceof Misfit misfit) {
            return misfit.toFault();
        }
        members = (JsonContainer) row;
        if (extraction.sources().length > 0) {
            extraction.keys().take(members, parser, slots, context);
            readOperands(start, parser);
            matched.add(slots);
        }
        return null;
    }

    /** Reads what the source fields take of a row, and passes the rest. */
    private @Nullable Fault extractSources(RowParser parser) {
        int start = parser.tokenStart();
        boolean isObject = parser.token() == TokenType.START_OBJECT;
        List<UnknownMember> others = List.of();
        Target rest = extraction.rest();
        if (isObject) {
            boolean wanted = returnsUnknownKeys() || !(plan.unknownKeys() instanceof RowPlan.UnknownKeys.Ignored);
            others = extraction.keys().readMembers(parser, slots, context, wanted);
        } else if (rest == null) {
            parser.skipValue();
            return ARRAY_ROW;
        }
        if (rest != null) {
            rest.read(isObject ? parser.reread(start, parser.position()) : parser, slots, context);
        }
        readOperands(start, parser);
        Misfit uncollected = plan.unknownKeys() instanceof RowPlan.UnknownKeys.Collected collected
                ? collect(others, collected.reader(), parser)
                : null;
        if (uncollected != null) {
            return uncollected.toFault();
        }
        if (!matched.add(slots) && newKeys.isEmpty() && !context.keepsMisfits()) {
            return new Fault(
                    Fault.Kind.MISSING,
                    "the row matches no field"
                            + (isObject
                                    ? "; its keys are "
                                            + Fault.list(UnknownMember.keysOf(parser.reread(start, parser.position())))
                                    : ""));
        }
        return takeUnknown(others, parser);
    }

    /** Reads what the row's own keys do not give: the ^ paths, and the paths in expressions that take no key away from the columns. */
    private void readOperands(int start, RowParser parser) {
        if (extraction.operands() != null) {
            extraction.operands().read(parser.reread(start, parser.position()), slots, context);
        }
        if (envelope != null) {
            memory.repeat(envelope.feed(parser, slots, context), parser.position() - start);
        }
    }

    private boolean hasValue(JsonValue value) {
        return value instanceof JsonContainer object
                        && object.isObject()
                        && plan.options().flattens()
                ? object.members().stream().anyMatch(this::hasValue)
                : value.type() != TokenType.NULL;
    }

    /** Keeps the members that no column takes, unless they are null. */
    private @Nullable Misfit collect(List<UnknownMember> others, JsonValueReader reader, RowParser parser) {
        newKeys = List.of();
        if (others.isEmpty()) {
            return null;
        }
        Map<KeyPath, Object> values = new LinkedHashMap<>();
        for (UnknownMember other : others) {
            values.merge(
                    other.key(),
                    reader.read(parser.reread(other.from(), other.to())),
                    (earlier, later) -> plan.options().keys().duplicates().resolve(other.name(), earlier, later));
        }
        newKeys = new ArrayList<>();
        for (Map.Entry<KeyPath, Object> member : values.entrySet()) {
            if (member.getValue() instanceof Misfit misfit) {
                return misfit.inField(member.getKey().name());
            } else if (hasValue((JsonValue) member.getValue())) {
                newKeys.add(new NewKey(member.getKey(), (JsonValue) member.getValue()));
            }
        }
        return null;
    }

    @Override
    public List<NewKey> newKeys() {
        return newKeys;
    }

    private boolean returnsUnknownKeys() {
        return context.keepsUnknownKeys() && plan.options().paths().isEmpty();
    }

    private @Nullable Fault takeUnknown(List<UnknownMember> others, RowParser parser) {
        unknown = Map.of();
        if (others.isEmpty()) {
            return null;
        } else if (plan.unknownKeys() instanceof RowPlan.UnknownKeys.Rescued(int slot, Decoder decoder)) {
            slots[slot] = decoder.convert(UnknownMember.toJson(others, parser), parser, context);
        } else if (plan.unknownKeys() instanceof RowPlan.UnknownKeys.Refused
                && !(returnsUnknownKeys() && context.keepsMisfits())) {
            return UnknownMember.refuse(others);
        } else if (returnsUnknownKeys()) {
            unknown = PlainValues.of(others, parser);
        } else if (plan.unknownKeys() instanceof RowPlan.UnknownKeys.Listed) {
            for (int i = 0; i < others.size() && ignoredKeys.size() < MAX_IGNORED_KEYS; i++) {
                ignoredKeys.add(StringUtils.abbreviate(others.get(i).name(), MAX_IGNORED_KEY_LENGTH));
            }
        }
        return null;
    }

    /** Derives columns, applies defaults and not-null, and asks Where. */
    private @Nullable Fault complete(RowParser parser) {
        Fault underived = evaluation == null ? null : plan.computation().derive(evaluation, slots, parser, context);
        if (underived != null) {
            return underived;
        }
        Fields fields = plan.fields();
        Deletion deletion = plan.deletion();
        try {
            deletes = deletion != null && deletion.condition().test(requireNonNull(evaluation));
        } catch (Uncomputable e) {
            return new Fault(Fault.Kind.EXPRESSION, "Delete When cannot be computed: " + e.getMessage());
        }
        if (deletes) {
            requireNonNull(deletion).dropMisfits(slots);
            fields = deletion.keyFields();
        }
        Misfit misfit = fields.complete(slots, parser, context);
        if (misfit != null) {
            return misfit.toFault();
        }
        try {
            filtered = evaluation != null && !plan.computation().selects(evaluation);
            return null;
        } catch (Uncomputable e) {
            return new Fault(Fault.Kind.EXPRESSION, "Where cannot be computed: " + e.getMessage());
        }
    }

    @Override
    public @Nullable Fault fault() {
        return fault;
    }

    /** Whether Where drops the good row that was visited last. */
    public boolean isFiltered() {
        return filtered;
    }

    @Override
    public @Nullable Object[] slots() {
        return slots;
    }

    @Override
    public @Nullable JsonContainer members() {
        return members;
    }

    @Override
    public Map<String, @Nullable Object> unknown() {
        return unknown;
    }

    @Override
    public List<String> keys() {
        return UnknownMember.keysOf(scanner.reread());
    }

    @Override
    public boolean deletes() {
        return deletes;
    }

    @Override
    public int nulled() {
        return context.nulled();
    }

    @Override
    public RowText keep() {
        return scanner.keep();
    }

    /** Of the rows so far. */
    public Gaps gaps() {
        return new Gaps(deletes ? List.of() : matched.unmatched(), List.copyOf(ignoredKeys));
    }

    /** Where the keys name the fields, only the end of the input shows that a name in an expression is none of them. */
    public void requireOperands() {
        if (members == null || evaluation == null || !plan.keepsAllKeys()) {
            return;
        }
        List<String> absent = new ArrayList<>(matched.unmatched());
        plan.options().declared().forEach(column -> absent.remove(column.name()));
        for (DeclaredColumns.Operand operand :
                absent.isEmpty() ? List.<DeclaredColumns.Operand>of() : DeclaredColumns.operands(plan.options())) {
            if (absent.contains(operand.name().name())) {
                throw new BadSetting(
                        operand.property(),
                        operand.name()
                                .isNoneOf(members.members().stream()
                                        .map(JsonValue::key)
                                        .toList()));
            }
        }
    }
}
