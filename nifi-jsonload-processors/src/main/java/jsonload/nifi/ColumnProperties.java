package jsonload.nifi;

import static jsonload.nifi.Descriptors.dropDown;
import static jsonload.nifi.Descriptors.text;

import java.util.List;
import jsonload.planning.option.Option;
import jsonload.planning.option.Options;
import jsonload.planning.source.DecimalHandling;
import jsonload.planning.source.SourceFormat;
import jsonload.planning.time.EpochUnit;
import jsonload.reading.json.DuplicateKeys;
import jsonload.writing.record.GivenSchemas;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;

/** The properties that say how a row becomes a record. */
final class ColumnProperties {
    private static final String INFER = Option.label(Options.SchemaAccess.INFER_SCHEMA);
    private static final String BY_TEXT = Option.label(Options.SchemaAccess.SCHEMA_TEXT_PROPERTY);
    private static final String BY_NAME = Option.label(Options.SchemaAccess.SCHEMA_NAME);
    private static final String BY_TABLE = Option.label(Options.SchemaAccess.DATABASE_TABLE);
    private static final String PATTERNS =
            " as Java DateTimeFormatter patterns, one a line, tried in order. Unset: ISO 8601. When set, inference also uses them.";

    private static final PropertyDescriptor SCHEMA_ACCESS = new PropertyDescriptor.Builder()
            .name(Options.SCHEMA_ACCESS.name())
            .description("Where the columns and their types come from.")
            .required(true)
            .allowableValues(
                    new AllowableValue(
                            INFER, "Infer Schema", "From all good rows of each FlowFile, which is read twice."),
                    new AllowableValue(BY_TEXT, "Use 'Schema Text' Property", "From an Avro schema in Schema Text."),
                    new AllowableValue(
                            BY_NAME, "Use 'Schema Name' Property", "From the Schema Registry, by Schema Name."),
                    new AllowableValue(
                            BY_TABLE,
                            "Use a Database Table",
                            "From a table's columns and their types, for PutDatabaseRecord."))
            .defaultValue(INFER)
            .build();

    static final PropertyDescriptor SCHEMA_REGISTRY = new PropertyDescriptor.Builder()
            .name("Schema Registry")
            .description("The service that holds the schema.")
            .identifiesControllerService(SchemaRegistry.class)
            .required(true)
            .dependsOn(SCHEMA_ACCESS, BY_NAME)
            .build();

    static final PropertyDescriptor POOL = forTable(TableProperties.POOL);

    private static final PropertyDescriptor SOURCE_FORMAT =
            dropDown(Options.SOURCE_FORMAT, SourceFormat.class, """
            The wrappers to take off the rows: MongoDB's Extended JSON, DynamoDB's typed items, exports and streams, Kafka Connect's \
            schema and payload, or Debezium's change events. With Operation = upsert, events make the table a mirror of their source.""").build();

    private static final List<PropertyDescriptor> SOURCE = List.of(
            InputProperties.JSON_ROOT,
            SOURCE_FORMAT,
            dropDown(Options.DECIMAL_HANDLING, DecimalHandling.class, """
            For events without schemas: the connector's decimal.handling.mode. precise reads Base64 with the column's scale. Unset: a \
            string that could be Base64 in a column of numbers makes its row bad.""")
                    .dependsOn(SOURCE_FORMAT, Option.label(SourceFormat.DEBEZIUM))
                    .build());

    private static final List<PropertyDescriptor> SELECTION = List.of(
            text(Options.JSON_PATHS, """
                    A JSON array of paths, such as ["$.id", "$.user.name", "^.page"], or one bare path. Paths feed the source \
                    fields BY POSITION: the plain names in Columns, else the schema's fields. $ is the row and ^ the document \
                    around it. Unset: each field takes the key of its name. Doris: jsonpaths.""").build(),
            text(
                            Options.COLUMNS,
                            "Names for the source fields, and derived columns in SQL: id, cents, price = cents / 100, city = $.address.city. Doris: columns.")
                    .build(),
            text(
                            Options.WHERE,
                            "A SQL condition on the final values, such as qty > 0. Rows that fail it are counted as filtered, and dropped. Doris: where.")
                    .build());

    private static final List<PropertyDescriptor> SCHEMA = List.of(
            SCHEMA_ACCESS,
            text(GivenSchemas.SCHEMA_TEXT, "An Avro record schema.")
                    .defaultValue("${avro.schema}")
                    .dependsOn(SCHEMA_ACCESS, BY_TEXT)
                    .build(),
            SCHEMA_REGISTRY,
            text(Options.SCHEMA_NAME, "The schema's name in the Schema Registry.")
                    .defaultValue("${schema.name}")
                    .dependsOn(SCHEMA_ACCESS, BY_NAME)
                    .build(),
            text(Options.SCHEMA_VERSION, "The schema's version. Unset: the latest.")
                    .dependsOn(SCHEMA_ACCESS, BY_NAME)
                    .build(),
            text(Options.SCHEMA_BRANCH, "The schema's branch, in a registry that has branches.")
                    .dependsOn(SCHEMA_ACCESS, BY_NAME)
                    .build(),
            POOL,
            forTable(TableProperties.TABLE_NAME),
            forTable(TableProperties.DATABASE_SCHEMA),
            text(
                            Options.COLUMN_TYPES,
                            "SQL types for some columns, while the others are inferred: id BIGINT NOT NULL, price DECIMAL(10,2), at TIMESTAMP, extra JSON.")
                    .dependsOn(SCHEMA_ACCESS, INFER)
                    .build(),
            dropDown(
                            Options.NESTED_VALUES,
                            "What inferred objects and arrays become: nested records, or JSON text. flatten: a column for each leaf of an object, such as user_name, which also matches the fields of a given schema.",
                            Options.NestedValues.RECORDS,
                            Options.NestedValues.JSON,
                            Options.NestedValues.FLATTEN)
                    .build(),
            dropDown(
                            Options.COLUMN_NAMES,
                            Options.ColumnNames.class,
                            "sql: inferred names become plain lower case at every depth, so that userId and user-id give user_id.")
                    .dependsOn(SCHEMA_ACCESS, INFER)
                    .build(),
            text(
                            Options.NUM_AS_STRING,
                            "true: inferred numbers become strings, exactly as written. Doris: num_as_string.")
                    .build());

    private static final List<PropertyDescriptor> NEW_COLUMNS = List.of(
            forNewColumns(
                    text(
                            Options.COLUMN_TYPES,
                            "SQL types for some of the columns that Table Changes makes: id BIGINT NOT NULL, price DECIMAL(10,2). A column that exists keeps its type.")),
            forNewColumns(text(
                    Options.NUM_AS_STRING,
                    "true: a new column for numbers holds them as text, exactly as written. Doris: num_as_string.")),
            dropDown(
                            Options.NESTED_VALUES,
                            "json: an object or array is one JSON value. flatten: each leaf of an object has a column, such as user_name. tables: as flatten, and each array of objects is a child table, such as orders__items.",
                            Options.NestedValues.JSON,
                            Options.NestedValues.FLATTEN,
                            Options.NestedValues.TABLES)
                    .defaultValue(Option.label(Options.NestedValues.JSON))
                    .build(),
            text(
                            Options.CHILD_TABLES,
                            "Tables for arrays, with any Nested Values: order_items = $.items, taxes = $.items[*].taxes. A row and its children are stored together, or rejected together.")
                    .build());

    private static final List<PropertyDescriptor> VALUES = List.of(
            text(
                            Options.STRICT_MODE,
                            "true: a value that does not fit its column makes the row bad. false: it becomes null, and is counted. Doris: strict_mode.")
                    .build(),
            dropDown(
                            Options.UNKNOWN_FIELDS,
                            Options.UnknownFields.class,
                            "A row's keys that no column takes: ignore them, reject the row, or rescue them into a column _rescued as JSON text.")
                    .build(),
            dropDown(
                            Options.DUPLICATE_KEYS,
                            DuplicateKeys.class,
                            "When a key that feeds a column occurs twice in one object: reject the row, or take the first or the last value.")
                    .build(),
            text(Options.DATE_FORMAT, "How dates are written, such as dd/MM/yyyy," + PATTERNS)
                    .build(),
            text(Options.TIME_FORMAT, "How times of day are written, such as h:mm a," + PATTERNS)
                    .build(),
            text(Options.TIMESTAMP_FORMAT, "How timestamps are written, such as dd/MM/yyyy HH:mm," + PATTERNS)
                    .build(),
            text(
                            Options.TIME_ZONE,
                            "For text that has no offset, and for time functions: Asia/Shanghai or +08:00. Unset: the JVM's. Doris: timezone.")
                    .build(),
            dropDown(
                            Options.EPOCH_UNIT,
                            EpochUnit.class,
                            "What a number in a timestamp column counts since 1970. Unset: only 0, and 13 digits as milliseconds, are taken.")
                    .build(),
            text(
                            Options.FUZZY_PARSE,
                            "true: follow the shape of earlier rows, and check every byte against it. false reads each row with Jackson alone, which is slower. Results never differ. Doris: fuzzy_parse.")
                    .build());

    static final List<PropertyDescriptor> ALL =
            Descriptors.join(SOURCE, InputProperties.ROWS, SELECTION, SCHEMA, VALUES);
    static final List<PropertyDescriptor> FOR_TABLES =
            Descriptors.join(SOURCE, InputProperties.ROWS, SELECTION, NEW_COLUMNS, VALUES);

    private ColumnProperties() {}

    private static PropertyDescriptor forTable(PropertyDescriptor property) {
        return new PropertyDescriptor.Builder()
                .fromPropertyDescriptor(property)
                .dependsOn(SCHEMA_ACCESS, BY_TABLE)
                .build();
    }

    private static PropertyDescriptor forNewColumns(PropertyDescriptor.Builder property) {
        return property.dependsOn(
                        TableProperties.TABLE_CHANGES,
                        Option.label(Options.TableChanges.CREATE),
                        Option.label(Options.TableChanges.EXTEND))
                .build();
    }
}
