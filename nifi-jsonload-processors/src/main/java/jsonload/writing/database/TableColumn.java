package jsonload.writing.database;

import java.util.Set;
import jsonload.model.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column that rows can feed.
 *
 * @param sqlType its type as the database shows it
 * @param defaultSql the expression of its default, or UNKNOWN_DEFAULT; null when a missing value is null
 */
public record TableColumn(
        String name,
        StoredType stored,
        String sqlType,
        boolean nullable,
        @Nullable String defaultSql,
        Set<Trait> traits) {
    /** Stands for a default whose expression the catalog does not show faithfully, or that has none. */
    public static final String UNKNOWN_DEFAULT = "DEFAULT";

    public enum Trait {
        /** Its default is the next number of a counter. */
        GENERATED,
        /** A stored row's value cannot be updated. */
        FIXED,
        /** SELECT * leaves it out, so it has no position. */
        INVISIBLE,
        /** Two of its values are equal in the database only when they are equal here. */
        COMPARES_EXACTLY,
        /** Its texts are equal whatever their letter case. */
        IGNORES_CASE,
        /** Something that {@link Constraints} cannot describe depends on its value, such as a computed column. */
        HAS_UNKNOWN_DEPENDENTS,
        /** An index has it, and may refuse a long value. */
        INDEXED
    }

    public ColumnType type() {
        return stored.type();
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean hasDefault() {
        return defaultSql != null;
    }

    /** Whether a row that is inserted must have a value for it. */
    public boolean isRequired() {
        return !nullable && defaultSql == null;
    }

    /** Whether it takes some texts for equal that another column tells apart. */
    public boolean comparesMoreLooselyThan(TableColumn other) {
        return (!has(Trait.COMPARES_EXACTLY) && other.has(Trait.COMPARES_EXACTLY))
                || (has(Trait.IGNORES_CASE) && !other.has(Trait.IGNORES_CASE));
    }
}
