package jsonload.reading.json;

import org.jspecify.annotations.Nullable;

/** Gives each value to two routes. It refuses a container that they would go through in different ways. */
record BothRoutes(Route first, Route second) implements Route {
    @Override
    public @Nullable Action actionFor(TokenType kind) {
        Action one = first.actionFor(kind);
        Action other = second.actionFor(kind);
        if (one instanceof Skip || other instanceof Skip) {
            return one instanceof Skip ? other : one;
        } else if (one instanceof Members own && other instanceof Members others) {
            return new Members(
                    key -> Route.both(own.byKey().apply(key), others.byKey().apply(key)));
        }
        Call earlier = callFor(one);
        Call later = callFor(other);
        boolean isContainer = kind.isContainer();
        return earlier == null || later == null
                ? null
                : (Call) (value, slots, context) -> earlier.read(value, slots, context)
                        && later.read(isContainer ? value.rewind() : value, slots, context);
    }

    private static @Nullable Call callFor(@Nullable Action action) {
        if (action instanceof Fill(int slot, ValueReader reader)) {
            return (value, slots, context) -> Router.put(reader.read(value, context), slot, slots);
        }
        return action instanceof Call call ? call : null;
    }
}
