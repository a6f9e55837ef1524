package jsonload.writing.table.drift;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jsonload.model.fault.Fault;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.value.Slots;
import jsonload.planning.decode.Decoder;
import jsonload.planning.decode.Decoders;
import jsonload.planning.infer.TableTimeTypes;
import jsonload.writing.database.StoredType;
import jsonload.writing.database.Table;
import jsonload.writing.database.TableColumn;
import org.jspecify.annotations.Nullable;

/** Says what becomes of the values that do not fit the columns of one table. Threads share it. */
public final class DriftRules {
    /**
     * A column that may drift, or that has drifted.
     *
     * @param key the key that it is bound to, or else its name
     * @param text the index of the column for the values that do not fit it, or -1
     * @param drifts whether such values are stored
     * @param wider the type that it may get
     * @param isInKey whether it is part of the key or holds versions, so that no value may go beside it
     */
    public record Rule(
            int column,
            KeyPath key,
            int text,
            boolean drifts,
            @Nullable StoredType wider,
            boolean isInKey) {}

    private final Table table;
    private final Rule[] rules;
    private final Rule[] widening;
    private final Map<Integer, Rule> byColumn;
    private final TableTimeTypes times;

    public DriftRules(Table table, List<Rule> rules, TableTimeTypes times) {
        this.table = table;
        this.rules = rules.toArray(Rule[]::new);
        this.widening = rules.stream().filter(rule -> rule.wider != null).toArray(Rule[]::new);
        this.byColumn = rules.stream().collect(Collectors.toMap(Rule::column, rule -> rule));
        this.times = times;
    }

    /** Whether a column has a type that some values do not fit. */
    public static boolean canDrift(TableColumn column) {
        return DriftDecoder.canDrift(column.type());
    }

    public Decoder decoderFor(int column, Decoder standard, Decoders decoders) {
        Rule rule = byColumn.get(column);
        if (rule == null || !rule.drifts) {
            return standard;
        }
        return new DriftDecoder(
                new DriftDecoder.Choice(table.columns().get(column).stored(), standard),
                rule.wider == null ? null : new DriftDecoder.Choice(rule.wider, decoders.of(rule.wider.type())),
                times,
                decoders.rowReader());
    }

    /** Moves the values that do not fit out of their columns. Gives the columns that have no place for theirs yet, or null. */
    public @Nullable BitSet settle(@Nullable Object[] slots, Overflow overflow) {
        BitSet lacking = null;
        for (Rule rule : rules) {
            if (slots[rule.column] instanceof Drifted drifted) {
                if (!move(drifted, rule, slots, overflow)) {
                    lacking = lacking == null ? new BitSet() : lacking;
                    lacking.set(rule.column);
                }
            } else if (rule.text >= 0 && slots[rule.column] != null && slots[rule.text] == null) {
                slots[rule.text] = Slots.NULL;
            }
        }
        return lacking;
    }

    private boolean move(Drifted drifted, Rule rule, @Nullable Object[] slots, Overflow overflow) {
        if (rule.isInKey) {
            slots[rule.column] = Misfit.ofType(
                    "a value of the kind that the column has had so far", Fault.quote(drifted.text()), drifted.text());
            return true;
        }
        slots[rule.column] = Slots.NULL;
        if (rule.text >= 0) {
            slots[rule.text] = drifted.text();
        } else if (overflow.rescuedColumn() >= 0) {
            overflow.rescue(rule.key, drifted.json(), slots);
        }
        return rule.text >= 0 || overflow.rescuedColumn() >= 0;
    }

    /** Whether what a row has in a slot is of the type that the column has now. */
    public boolean isOfType(int column, Object slot) {
        Rule rule = byColumn.get(column);
        return !(slot instanceof Drifted) && (rule == null || rule.wider == null || !isWider(slot));
    }

    private static boolean isWider(@Nullable Object slot) {
        return slot instanceof BigDecimal || slot instanceof LocalDateTime;
    }

    /** The keys under which the values of the columns that a row sets may have been rescued. */
    public Stream<KeyPath> keysSetBy(@Nullable Object[] slots) {
        return Stream.of(rules).filter(rule -> slots[rule.column] != null).map(rule -> rule.key);
    }

    /** The columns for which a row has a value of the wider type, or null. Of a delete, only the key counts. */
    public @Nullable BitSet tooNarrowFor(@Nullable Object[] slots, boolean deletes) {
        BitSet narrow = null;
        for (Rule rule : widening) {
            if (isWider(slots[rule.column]) && (rule.isInKey || !deletes)) {
                narrow = narrow == null ? new BitSet() : narrow;
                narrow.set(rule.column);
            }
        }
        return narrow;
    }
}
