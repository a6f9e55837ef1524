package jsonload.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jsonload.fault.Misfit;
import jsonload.json.JsonContainer;
import jsonload.json.JsonValue;
import jsonload.json.KeyTable;
import jsonload.json.RowParser;
import jsonload.json.TokenType;
import jsonload.name.KeyPath;
import jsonload.name.NameMatcher;
import jsonload.value.DecodeContext;
import org.jspecify.annotations.Nullable;

/** Leads the keys of an object to their targets, and skips the others. Under flatten, the leaves of nested objects are keys too. */
public final class ObjectTarget implements Target {
    private static final int EXACT = NameMatcher.EXACT;
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** Stand for the two values of a repeated key, which go straight to their slots. */
    private static final Object EARLIER = new Object();

    private static final Object LATER = new Object();

    /**
     * A key that is wanted.
     *
     * @param seen a slot that is not empty once the key has been read: the target's own, or one kept for the purpose
     */
    record Member(String name, Set<String> aliases, int seen, Target target) {}

    /** What a key means. Of two keys for one member, the one of lower rank wins. The member is null when only its leaves are wanted. */
    private record Match(
            KeyPath key,
            @Nullable Member member,
            int rank,
            @Nullable Leaves leaves) {}

    /** The keys inside a nested object, the members that they may feed, and whether the object's own member takes it whole. */
    private record Leaves(KeyTable<Match> keys, List<Member> members, boolean alsoWhole) {}

    private final List<Member> members;
    private final KeyRules rules;
    private final NameMatcher.Mode matching;
    private final @Nullable Predicate<String> takesObjects;
    private final NameMatcher names;
    private final KeyTable<Match> keys;

    /** The predicate is null unless objects are flattened. It tells whether a member can take an object whole. */
    ObjectTarget(
            List<Member> members, KeyRules rules, NameMatcher.Mode matching, @Nullable Predicate<String> takesObjects) {
        this.members = members;
        this.rules = rules;
        this.matching = matching;
        this.takesObjects = takesObjects;
        this.names = new NameMatcher(members.stream().map(Member::name).toList(), matching);
        for (int i = 0; i < members.size(); i++) {
            for (String alias : members.get(i).aliases) {
                names.addAlias(alias, i);
            }
        }
        this.keys = new KeyTable<>(key -> match(KeyPath.of(key)), rules.fuzzy(), members.size());
    }

    private @Nullable Match match(KeyPath key) {
        NameMatcher.Match found = names.find(key);
        Member member = found == null ? null : members.get(found.index());
        List<Member> under = takesObjects == null
                ? List.of()
                : members.stream()
                        .filter(each -> names.mayBeLeafOf(key, each.name))
                        .toList();
        boolean whole = member != null && takesObjects != null && takesObjects.test(member.name);
        Leaves leaves = under.isEmpty()
                ? null
                : new Leaves(
                        new KeyTable<>(inner -> match(key.child(inner)), rules.fuzzy(), under.size()), under, whole);
        return member == null && leaves == null
                ? null
                : new Match(key, member, found == null ? EXACT : found.rank(), leaves);
    }

    public boolean takes(String key) {
        return match(KeyPath.of(key)) != null;
    }

    @Override
    public void read(RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        RowParser source = parser.token().isOpener() ? parser : JsonInString.open(parser);
        if (source != null && source.token() == TokenType.START_OBJECT) {
            readMembers(source, slots, context, false);
        } else {
            parser.skipValue();
        }
    }

    @Override
    public void take(JsonValue value, RowParser parser, @Nullable Object[] slots, DecodeContext context) {
        if (matching != NameMatcher.Mode.EXACT
                || takesObjects != null
                || !(value instanceof JsonContainer object)
                || !object.isObject()) {
            Target.super.take(value, parser, slots, context);
            return;
        }
        // Its keys are distinct and match only exactly, so no two are for one member.
        for (JsonValue member = object.first(); member != null; member = member.next()) {
            int index = names.indexOf(member.key());
            if (index >= 0) {
                members.get(index).target.take(member, parser, slots, context);
            }
        }
    }

    /** Reads the object at the parser. Returns the members that nothing took, if asked to. */
    public List<UnknownMember> readMembers(
            RowParser parser, @Nullable Object[] slots, DecodeContext context, boolean wantsUnknown) {
        OtherKeys others = null;
        for (KeyTable.Key<Match> key = keys.first(parser); key != null; key = keys.next(parser, key)) {
            Match match = key.meaning();
            Member member = match == null || match.rank != EXACT || match.leaves != null ? null : match.member;
            if (member != null && slots[member.seen] == null) {
                readMember(member, parser, slots, context);
            } else if (match == null && !wantsUnknown) {
                parser.skipValue();
            } else {
                others = others == null ? new OtherKeys(slots, context, wantsUnknown) : others;
                others.read(null, key, parser);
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
    private final class OtherKeys {
        private final @Nullable Object[] slots;
        private final DecodeContext context;
        private final boolean wantsUnknown;
        private final List<UnknownMember> unknown = new ArrayList<>(0);
        private final Set<KeyPath> objects = new HashSet<>(0);
        private final List<Leaves> nullObjects = new ArrayList<>(0);

        /** By a member's slot: the key that has it, unless that is exact, and the range of its value. */
        private @Nullable Match[] feeders = {};

        private int[] ranges = {};

        OtherKeys(@Nullable Object[] slots, DecodeContext context, boolean wantsUnknown) {
            this.slots = slots;
            this.context = context;
            this.wantsUnknown = wantsUnknown;
        }

        void read(@Nullable Match outer, KeyTable.Key<Match> key, RowParser parser) {
            Match match = key.meaning();
            int from = parser.tokenStart();
            Leaves leaves = match == null ? null : match.leaves;
            if (match == null) {
                pass(new KeyPath(outer == null ? null : outer.key, key.name()), from, parser.skipValue());
            } else if (leaves != null && !objects.add(match.key) && !replacesObject(match, leaves)) {
                parser.skipValue();
            } else if (leaves != null && parser.token() == TokenType.START_OBJECT) {
                for (KeyTable.Key<Match> inner = leaves.keys.first(parser);
                        inner != null;
                        inner = leaves.keys.next(parser, inner)) {
                    read(match, inner, parser);
                }
                if (leaves.alsoWhole) {
                    feed(match, requireNonNull(match.member), parser.reread(from, parser.position()));
                }
            } else {
                // A key with a column of its own is no object, whatever other columns begin with its name.
                boolean isNull = leaves != null && match.member == null && parser.token() == TokenType.NULL;
                if (isNull) {
                    nullObjects.add(leaves);
                }
                if (match.member != null) {
                    feed(match, match.member, parser);
                } else if (!isNull) {
                    pass(match.key, from, parser.skipValue());
                }
            }
        }

        /** Applies Duplicate Keys to the key of a flattened object, and tells whether its later value is to be read. */
        private boolean replacesObject(Match match, Leaves leaves) {
            Object kept = rules.duplicates().resolve(match.key.name(), EARLIER, LATER);
            for (Member member : kept == EARLIER ? List.<Member>of() : leaves.members) {
                Match feeder = member.seen < feeders.length ? feeders[member.seen] : null;
                if (kept instanceof Misfit || (feeder != null && feeder.key.isUnder(match.key))) {
                    member.target.fill(slots, kept instanceof Misfit misfit ? misfit : null);
                }
            }
            return kept == LATER;
        }

        private void pass(KeyPath key, int from, int to) {
            if (wantsUnknown) {
                unknown.add(new UnknownMember(key, from, to));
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
            // A table may yet get a column for the second of two different keys, and two leaves are no duplicates
            // either.
            boolean tie = match.rank == heldRank
                    && feeder != null
                    && !feeder.key.equals(match.key)
                    && (matching == NameMatcher.Mode.TABLE || match.key.parent() != null);
            if (match.rank > heldRank || tie) {
                pass(match.key, parser.tokenStart(), parser.skipValue());
                return false;
            }
            Object kept = match.rank == heldRank ? rules.duplicates().resolve(match.key.name(), EARLIER, LATER) : LATER;
            if (kept != LATER) {
                parser.skipValue();
                if (kept instanceof Misfit misfit) {
                    member.target.fill(slots, misfit);
                }
                return false;
            }
            if (feeder != null && match.rank < heldRank && wantsUnknown) {
                pass(feeder.key, ranges[2 * member.seen], ranges[2 * member.seen + 1]);
            }
            member.target.fill(slots, null);
            return true;
        }

        /** A null object has null leaves, where no other key has fed them. */
        List<UnknownMember> finish(RowParser parser) {
            for (int i = 0; i < nullObjects.size(); i++) {
                for (Member member : nullObjects.get(i).members) {
                    if (slots[member.seen] == null) {
                        readMember(member, parser.openNested(NULL, 0, NULL.length), slots, context);
                    }
                }
            }
            return unknown;
        }
    }

    @Override
    public void fill(@Nullable Object[] slots, @Nullable Misfit misfit) {
        for (Member member : members) {
            slots[member.seen] = misfit;
            member.target.fill(slots, misfit);
        }
    }
}
