package jsonload.reading.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jsonload.model.fault.Misfit;
import jsonload.model.name.KeyPath;
import jsonload.model.name.NameMatcher;
import jsonload.model.value.DecodeContext;
import jsonload.model.value.Slots;
import jsonload.reading.json.DuplicateKeys;
import jsonload.reading.json.KeyTable;
import jsonload.reading.json.Route;
import jsonload.reading.json.RowParser;
import jsonload.reading.json.TokenType;
import jsonload.reading.json.ValueReader;
import org.jspecify.annotations.Nullable;

/** Leads the keys of an object to their targets, and skips the others. Under flatten, the leaves of nested objects are keys too. */
public final class ObjectTarget implements Target {
    private static final int EXACT = NameMatcher.EXACT;
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** Placeholders for the two values of a repeated key. They are passed to DuplicateKeys.resolve to learn which one counts, since the real values are read straight into their slots. */
    private static final Object EARLIER = new Object();

    private static final Object LATER = new Object();

    /**
     * A key that is wanted.
     *
     * @param seen a slot that is not empty once the key has been read: the target's own, or one kept for the purpose
     */
    record Member(int seen, Target target) {}

    /** What a key means. Of two keys for one member, the one of lower rank wins. The member is null when only its leaves are wanted, or nothing. */
    private record Match(
            KeyPath key,
            @Nullable Member member,
            int rank,
            @Nullable Leaves leaves,
            @Nullable ValueReader reader,
            int slot) {
        /** The usual key, which is spelt exactly and has one slot, carries the reader for that slot. */
        static Match of(KeyPath key, @Nullable Member member, int rank, @Nullable Leaves leaves) {
            return member != null
                            && rank == EXACT
                            && leaves == null
                            && member.target instanceof Target.Slot(int index, ValueReader reader)
                    ? new Match(key, member, rank, null, reader, index)
                    : new Match(key, member, rank, leaves, null, -1);
        }

        boolean isUnknown() {
            return member == null && leaves == null;
        }
    }

    /** The keys inside a nested object, and how they are read. */
    private record Leaves(
            KeyTable<Match> keys,
            KeyBindings.Nested rules,
            @Nullable Match elements) {}

    private final List<Member> members;
    private final DuplicateKeys duplicates;
    private final KeyBindings bindings;

    private final KeyTable<Match> keys;

    ObjectTarget(List<Member> members, DuplicateKeys duplicates, KeyBindings bindings) {
        this.members = members;
        this.duplicates = duplicates;
        this.bindings = bindings;

        this.keys = new KeyTable<>(key -> match(KeyPath.of(key)), members.size());
    }

    private Match match(KeyPath key) {
        NameMatcher.Match found = bindings.find(key);
        KeyBindings.Nested nested = bindings.under(key);
        Leaves leaves = nested == null
                ? null
                : new Leaves(
                        new KeyTable<>(
                                inner -> match(key.child(inner)),
                                nested.leaves().size()),
                        nested,
                        nested.elements() == null
                                ? null
                                : Match.of(
                                        key,
                                        members.get(nested.elements().field().index()),
                                        nested.elements().field().rank(),
                                        null));
        if (found == null) {
            return Match.of(key, null, EXACT, leaves);
        }
        return Match.of(key, members.get(found.index()), found.rank(), leaves);
    }

    @Override
    public Route route() {
        return kind -> kind == TokenType.OBJECT ? membersOf(keys, key -> Route.SKIP) : readingWhole();
    }

    /** A route that takes only objects. The function gives the route for a member that nothing takes. */
    public Route routeOfObjects(Function<KeyPath, Route> unknown) {
        return kind -> kind == TokenType.OBJECT ? membersOf(keys, unknown) : null;
    }

    /** The route for the value of one key, where the members that nothing takes are skipped. */
    public Route routeOf(String key) {
        return routeOf(keys.get(key), unknown -> Route.SKIP);
    }

    private static Route.Action membersOf(KeyTable<Match> table, Function<KeyPath, Route> unknown) {
        return new Route.Members(key -> routeOf(table.get(key), unknown));
    }

    /**
     * Does what {@link IrregularKeys#read} does, where that needs nothing but the key's own value. Of two spellings for one slot, the router
     * refuses the second. It cannot see that for any other target, so such a target is routed only for its one exact key.
     */
    private static Route routeOf(Match match, Function<KeyPath, Route> unknown) {
        Member member = match.member;
        Route whole = member == null
                ? unknown.apply(match.key)
                : match.rank == EXACT || member.target instanceof Target.Slot ? member.target.route() : Route.REFUSE;
        Leaves leaves = match.leaves;
        return leaves == null
                ? whole
                : kind -> kind.isContainer() && leaves.elements != null
                        ? requireNonNull(leaves.rules.elements()).cleared().isEmpty()
                                ? routeOf(leaves.elements, unknown).actionFor(kind)
                                : null
                        : switch (kind) {
                            case OBJECT ->
                                leaves.rules.isWhole()
                                                || !leaves.rules
                                                        .clearedByObject()
                                                        .isEmpty()
                                        ? null
                                        : membersOf(leaves.keys, unknown);
                            case NULL ->
                                !leaves.rules.nulledByNull().isEmpty()
                                        ? null
                                        : member == null ? new Route.Skip() : whole.actionFor(kind);
                            default -> leaves.rules.clearedByOther().isEmpty() ? whole.actionFor(kind) : null;
                        };
    }

    public boolean takes(String key) {
        return !keys.get(key).isUnknown();
    }

    @Override
    public void read(RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        RowParser source = parser.token().isContainer() ? parser : JsonInString.open(parser);
        if (source != null && source.token() == TokenType.OBJECT) {
            readMembers(source, slots, context, false);
        } else {
            parser.skipValue();
        }
    }

    /** Reads the object at the parser. Returns the members that nothing took, if asked to. */
    public List<UnknownMember> readMembers(
            RowParser parser, @Nullable Object[] slots, DecodeContext context, boolean wantsUnknown) {
        IrregularKeys others = null;
        while (parser.next()) {
            Match match = parser.meaningIn(keys);
            if (match.reader != null && slots[match.slot] == null) {
                slots[match.slot] = match.reader.read(parser, context);
            } else if (match.isUnknown() && !wantsUnknown) {
                parser.skipValue();
            } else if (match.member != null
                    && match.rank == EXACT
                    && match.leaves == null
                    && slots[match.member.seen] == null) {
                readMember(match.member, parser, slots, context);
            } else {
                others = others == null ? new IrregularKeys(slots, context, wantsUnknown) : others;
                others.read(match, parser);
            }
        }
        return others == null ? List.of() : others.finish(parser);
    }

    private static void readMember(Member member, RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        if (member.target instanceof Target.Slot slot) {
            slot.read(parser, slots, context);
        } else {
            slots[member.seen] = Boolean.TRUE;
            member.target.read(parser, slots, context);
        }
    }

    /** Reads the keys of one object that are unknown, repeated, nested or not spelt exactly. */
    private final class IrregularKeys {
        private final @Nullable Object[] slots;
        private final DecodeContext context;
        private final boolean wantsUnknown;
        private final List<UnknownMember> unknown = new ArrayList<>();
        private final Set<KeyPath> objects = new HashSet<>(0);
        private final List<Integer> nulled = new ArrayList<>(0);
        private final List<Integer> cleared = new ArrayList<>(0);

        /** How many of the objects that are being read are kept whole, so that no key inside them is unknown. */
        private int wholeObjects;

        /** By a member's slot: the key that has it, unless that is exact, and the range of its value. */
        private @Nullable Match[] feeders = {};

        private int[] ranges = {};

        IrregularKeys(@Nullable Object[] slots, DecodeContext context, boolean wantsUnknown) {
            this.slots = slots;
            this.context = context;
            this.wantsUnknown = wantsUnknown;
        }

        void read(Match match, RowParser parser) {
            parser.spend(1);
            if (match.leaves == null) {
                readWhole(match, parser);
            } else if (!objects.add(match.key) && !replacesObject(match, match.leaves)) {
                parser.skipValue();
            } else if (match.leaves.elements != null && parser.token().isContainer()) {
                cleared.addAll(requireNonNull(match.leaves.rules.elements()).cleared());
                readWhole(match.leaves.elements, parser);
            } else if (parser.token() == TokenType.OBJECT) {
                readLeaves(match, match.leaves, parser);
            } else if (parser.token() != TokenType.NULL) {
                cleared.addAll(match.leaves.rules.clearedByOther());
                readWhole(match, parser);
            } else {
                nulled.addAll(match.leaves.rules.nulledByNull());
                if (match.member != null) {
                    feed(match, match.member, parser);
                }
            }
        }

        private void readLeaves(Match match, Leaves leaves, RowParser parser) {
            int from = parser.tokenStart();
            int whole = leaves.rules.isWhole() ? 1 : 0;
            cleared.addAll(leaves.rules.clearedByObject());
            wholeObjects += whole;
            while (parser.next()) {
                read(parser.meaningIn(leaves.keys), parser);
            }
            wholeObjects -= whole;
            if (leaves.rules.isWhole() && (match.member != null || wantsUnknown)) {
                readWhole(match, parser.reread(from, parser.position()));
            }
        }

        private void readWhole(Match match, RowParser parser) {
            if (match.member != null) {
                feed(match, match.member, parser);
            } else {
                pass(match.key, parser);
            }
        }

        /** Applies Duplicate Keys to the key of a flattened object, and tells whether its later value is to be read. */
        private boolean replacesObject(Match match, Leaves leaves) {
            Object kept = duplicates.resolve(match.key.name(), EARLIER, LATER);
            for (int leaf : kept == EARLIER ? List.<Integer>of() : leaves.rules.leaves()) {
                Member member = members.get(leaf);
                Match feeder = member.seen < feeders.length ? feeders[member.seen] : null;
                if (kept instanceof Misfit
                        || (feeder != null && (feeder.key.isUnder(match.key) || feeder.key.equals(match.key)))) {
                    member.target.fill(slots, kept instanceof Misfit misfit ? misfit : null);
                }
            }
            if (kept instanceof Misfit && match.member != null) {
                match.member.target.fill(slots, kept);
            }
            return kept == LATER;
        }

        private void pass(KeyPath key, RowParser parser) {
            if (wantsUnknown && wholeObjects == 0) {
                unknown.add(new UnknownMember(key, parser.value()));
            } else {
                parser.skipValue();
            }
        }

        private void feed(Match match, Member member, RowParser parser) {
            if (feeders.length == 0) {
                feeders = new Match[slots.length];
                ranges = new int[wantsUnknown ? 2 * slots.length : 0];
            }
            int from = parser.tokenStart();
            Match feeder = feeders[member.seen];
            if (slots[member.seen] != null && !replaces(match, feeder, member, parser)) {
                return;
            }
            readMember(member, parser, slots, context);
            feeders[member.seen] = match;
            if (wantsUnknown) {
                ranges[2 * member.seen] = from;
                ranges[2 * member.seen + 1] = parser.position();
            }
        }

        /** Tells whether a key takes a member from the one that has it. If not, its value is passed. */
        private boolean replaces(Match match, @Nullable Match feeder, Member member, RowParser parser) {
            int heldRank = feeder == null ? EXACT : feeder.rank;
            // Two different leaves are never duplicates.
            boolean tie = match.rank == heldRank
                    && feeder != null
                    && !feeder.key.equals(match.key)
                    && (!bindings.takesTiesForDuplicates() || match.key.parent() != null);
            if (match.rank > heldRank || tie) {
                pass(match.key, parser);
                return false;
            }
            Object kept = match.rank == heldRank ? duplicates.resolve(match.key.name(), EARLIER, LATER) : LATER;
            if (kept != LATER) {
                parser.skipValue();
                if (kept instanceof Misfit misfit) {
                    member.target.fill(slots, misfit);
                }
                return false;
            }
            if (feeder != null && match.rank < heldRank && wantsUnknown) {
                pass(feeder.key, parser.reread(ranges[2 * member.seen], ranges[2 * member.seen + 1]));
            }
            member.target.fill(slots, null);
            return true;
        }

        /** Ends the object. The leaves of a key that was null become null, and those that another value has replaced are reset to their defaults, unless another key has fed them. */
        List<UnknownMember> finish(RowParser parser) {
            for (int i = 0; i < nulled.size(); i++) {
                Member member = members.get(nulled.get(i));
                if (slots[member.seen] == null) {
                    readMember(member, parser.openNested(NULL, 0, NULL.length), slots, context);
                }
            }
            for (int i = 0; i < cleared.size(); i++) {
                Member member = members.get(cleared.get(i));
                if (slots[member.seen] == null) {
                    member.target.fill(slots, Slots.DEFAULT);
                }
            }
            return unknown;
        }
    }

    @Override
    public void fill(@Nullable Object[] slots, @Nullable Object content) {
        for (Member member : members) {
            slots[member.seen] = content;
            member.target.fill(slots, content);
        }
    }
}
