/* One table of fields for each record drives both writing and reading. */
#include "results_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    FIELD_TEXT,    /* char * */
    FIELD_INT,     /* int, not negative */
    FIELD_COUNT,   /* uint64_t */
    FIELD_REAL,    /* double, not negative */
    FIELD_FLAG,    /* bool */
    FIELD_DECIMAL, /* uint64_t as a string, since JSON readers round large numbers */
    FIELD_HEX,     /* the same in hexadecimal */
    FIELD_STATUS,  /* VerificationStatus */
    FIELD_BASE64,  /* GBytes * */
    FIELD_SAMPLES, /* GArray * of positive doubles */
    FIELD_RECORDS, /* GPtrArray * */
} FieldType;

typedef enum { OPTIONAL, REQUIRED } Presence; /* an optional field is left out while it is zero */

typedef struct Field {
    const char *name;
    size_t offset;
    FieldType type;
    Presence presence;
    /* For FIELD_RECORDS. */
    const struct Field *fields;
    void *(*add)(void *parent);
} Field;

#define FIELD(Record, member, field_type, field_presence)                                          \
    { #member, offsetof(Record, member), FIELD_##field_type, field_presence, NULL, NULL }
#define RECORDS(Record, member, fields, add, presence)                                             \
    { #member, offsetof(Record, member), FIELD_RECORDS, presence, fields, add }

const char *const status_names[] = {
    [STATUS_PASSED] = "passed", [STATUS_FAILED] = "failed", [STATUS_UNSUPPORTED] = "unsupported"};

static void *add_verification(void *results) {
    return results_add_verification(results);
}

static void *add_workload(void *results) {
    return results_add_workload(results);
}

static void *add_timing(void *workload) {
    return workload_add_timing(workload);
}

static void *add_z80_cost(void *verification) {
    return verification_add_z80_cost(verification);
}

static const Field z80_cost_fields[] = {
    FIELD(Z80Cost, width, INT, REQUIRED),
    FIELD(Z80Cost, height, INT, REQUIRED),
    FIELD(Z80Cost, t_states, INT, REQUIRED),
    FIELD(Z80Cost, nops, INT, REQUIRED),
    FIELD(Z80Cost, mean_nops, REAL, REQUIRED),
    FIELD(Z80Cost, cpctelera_nops, INT, REQUIRED),
    {0},
};

static const Field verification_fields[] = {
    FIELD(Verification, operation, TEXT, REQUIRED),
    FIELD(Verification, kernel, TEXT, REQUIRED),
    FIELD(Verification, kind, TEXT, REQUIRED),
    FIELD(Verification, status, STATUS, REQUIRED),
    FIELD(Verification, cases, COUNT, OPTIONAL),
    FIELD(Verification, seconds, REAL, OPTIONAL),
    FIELD(Verification, summary, TEXT, OPTIONAL),
    FIELD(Verification, explanation, TEXT, OPTIONAL),
    FIELD(Verification, replay, TEXT, OPTIONAL),
    FIELD(Verification, note, TEXT, OPTIONAL),
    FIELD(Verification, picture, BASE64, OPTIONAL),
    FIELD(Verification, code_bytes, INT, OPTIONAL),
    FIELD(Verification, t_states_per_byte, REAL, OPTIONAL),
    FIELD(Verification, nops_per_byte, REAL, OPTIONAL),
    RECORDS(Verification, z80_costs, z80_cost_fields, add_z80_cost, OPTIONAL),
    {0},
};

static const Field timing_fields[] = {
    FIELD(Timing, kernel, TEXT, REQUIRED),
    FIELD(Timing, kind, TEXT, REQUIRED),
    FIELD(Timing, isa, TEXT, OPTIONAL),
    FIELD(Timing, samples, SAMPLES, REQUIRED),
    FIELD(Timing, prepare_ns, REAL, OPTIONAL),
    FIELD(Timing, memory_ratio, REAL, OPTIONAL),
    {0},
};

static const Field workload_fields[] = {
    FIELD(WorkloadResult, operation, TEXT, REQUIRED),
    FIELD(WorkloadResult, name, TEXT, REQUIRED),
    FIELD(WorkloadResult, call_noun, TEXT, REQUIRED),
    FIELD(WorkloadResult, unit_noun, TEXT, REQUIRED),
    FIELD(WorkloadResult, size, INT, OPTIONAL),
    FIELD(WorkloadResult, headline, FLAG, OPTIONAL),
    FIELD(WorkloadResult, digest, HEX, REQUIRED),
    FIELD(WorkloadResult, units_per_call, REAL, REQUIRED),
    RECORDS(WorkloadResult, timings, timing_fields, add_timing, REQUIRED),
    {0},
};

static const Field results_fields[] = {
    FIELD(Results, version, TEXT, REQUIRED),
    FIELD(Results, date, TEXT, REQUIRED),
    FIELD(Results, commit, TEXT, OPTIONAL),
    FIELD(Results, built_from, TEXT, OPTIONAL),
    FIELD(Results, label, TEXT, OPTIONAL),
    FIELD(Results, cpu, TEXT, REQUIRED),
    FIELD(Results, architecture, TEXT, REQUIRED),
    FIELD(Results, system, TEXT, REQUIRED),
    FIELD(Results, compiler, TEXT, REQUIRED),
    FIELD(Results, flags, TEXT, REQUIRED),
    FIELD(Results, art, TEXT, OPTIONAL),
    FIELD(Results, seed, DECIMAL, REQUIRED),
    FIELD(Results, shard, INT, REQUIRED),
    FIELD(Results, shard_count, INT, REQUIRED),
    RECORDS(Results, verifications, verification_fields, add_verification, REQUIRED),
    RECORDS(Results, workloads, workload_fields, add_workload, REQUIRED),
    {0},
};

static json_t *record_json(json_t *object, const Field *fields, const void *record);

static json_t *picture_json(GBytes *picture) {
    size_t size = 0;
    const void *const data = g_bytes_get_data(picture, &size);
    g_autofree char *text = g_base64_encode(data, size);
    return json_string(text);
}

/* NULL for a field that is left out. */
static json_t *field_json(const Field *field, const void *at) {
    const bool required = field->presence == REQUIRED;
    switch (field->type) {
    case FIELD_TEXT: {
        const char *const text = *(char *const *)at;
        return text || required ? json_text(text ? text : "") : NULL;
    }
    case FIELD_INT:
        return *(const int *)at || required ? json_integer(*(const int *)at) : NULL;
    case FIELD_COUNT:
        return json_integer((json_int_t) * (const uint64_t *)at);
    case FIELD_REAL:
        return *(const double *)at > 0 || required ? json_real(*(const double *)at) : NULL;
    case FIELD_FLAG:
        return *(const bool *)at ? json_true() : NULL;
    case FIELD_DECIMAL:
        return json_sprintf("%" PRIu64, *(const uint64_t *)at);
    case FIELD_HEX:
        return json_sprintf("%016" PRIx64, *(const uint64_t *)at);
    case FIELD_STATUS:
        return json_string(status_names[*(const VerificationStatus *)at]);
    case FIELD_BASE64:
        return *(GBytes *const *)at ? picture_json(*(GBytes *const *)at) : NULL;
    case FIELD_SAMPLES: {
        const GArray *const samples = *(GArray *const *)at;
        json_t *const list = json_array();
        for (guint i = 0; i < samples->len; i++)
            json_array_append_new(list, json_real(g_array_index(samples, double, i)));
        return list;
    }
    case FIELD_RECORDS: {
        const GPtrArray *const records = *(GPtrArray *const *)at;
        json_t *const list = records->len || required ? json_array() : NULL;
        FOR_EACH (const void, record, records)
            json_array_append_new(list, record_json(json_object(), field->fields, record));
        return list;
    }
    }
    return NULL;
}

static json_t *record_json(json_t *object, const Field *fields, const void *record) {
    for (const Field *field = fields; field->name; field++) {
        json_t *const value = field_json(field, (const char *)record + field->offset);
        if (value)
            json_object_set_new(object, field->name, value);
    }
    return object;
}

json_t *results_json(const Results *results) {
    json_t *const head = json_pack("{ss si sb}", "format", RESULTS_FORMAT, "format_version",
                                   RESULTS_FORMAT_VERSION, "passed", results_all_passed(results));
    return record_json(head, results_fields, results);
}

char *json_line(const json_t *document, int digits) {
    g_autofree char *text =
        json_dumps(document, JSON_COMPACT | JSON_REAL_PRECISION((size_t)digits));
    return g_strconcat(text, "\n", NULL);
}

char *results_text(const Results *results) {
    g_autoptr(json_t) document = results_json(results);
    /* Five digits are far finer than any timing, and keep stored runs small. */
    return json_line(document, 5);
}

/* Far beyond any real figure, and small enough that no product or ratio of two overflows. */
static const double least_sample = 1e-6, greatest_number = 1e15;

static bool is_number_from(const json_t *value, double least) {
    return json_is_number(value) && json_number_value(value) >= least &&
           json_number_value(value) <= greatest_number;
}

static bool read_record(const json_t *object, const Field *fields, void *record, GError **error);

static bool read_records(const Field *field, const json_t *list, void *parent, GError **error) {
    if (!json_is_array(list))
        return fail(error, ": expected a list");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_record(json_array_get(list, i), field->fields, field->add(parent), error)) {
            g_prefix_error(error, "[%zu]", i);
            return false;
        }
    }
    return true;
}

static bool read_samples(const json_t *list, GArray *samples, GError **error) {
    g_array_set_size(samples, (guint)json_array_size(list));
    bool valid = samples->len > 0;
    for (guint i = 0; i < samples->len; i++) {
        valid = valid && is_number_from(json_array_get(list, i), least_sample);
        g_array_index(samples, double, i) = json_number_value(json_array_get(list, i));
    }
    return valid || fail(error, ": expected a list of positive nanoseconds");
}

static bool read_field(const Field *field, const json_t *value, void *record, GError **error) {
    void *const at = (char *)record + field->offset;
    const char *const text = json_string_value(value);
    const json_int_t integer = json_is_integer(value) ? json_integer_value(value) : -1;
    switch (field->type) {
    case FIELD_TEXT:
        *(char **)at = g_strdup(text);
        return text || fail(error, ": expected a string");
    case FIELD_INT:
        *(int *)at = (int)integer;
        return (integer >= 0 && integer <= G_MAXINT) || fail(error, ": expected a whole number");
    case FIELD_COUNT:
        *(uint64_t *)at = (uint64_t)integer;
        return integer >= 0 || fail(error, ": expected a whole number");
    case FIELD_REAL:
        *(double *)at = json_number_value(value);
        return is_number_from(value, 0) || fail(error, ": expected a number from 0 to 1e15");
    case FIELD_FLAG:
        *(bool *)at = json_is_true(value);
        return json_is_boolean(value) || fail(error, ": expected true or false");
    case FIELD_DECIMAL:
    case FIELD_HEX:
        return (text && g_ascii_string_to_unsigned(text, field->type == FIELD_HEX ? 16 : 10, 0,
                                                   G_MAXUINT64, at, NULL)) ||
               fail(error, ": expected a string of digits");
    case FIELD_STATUS:
        for (size_t i = 0; i < G_N_ELEMENTS(status_names); i++) {
            *(VerificationStatus *)at = (VerificationStatus)i;
            if (g_strcmp0(text, status_names[i]) == 0)
                return true;
        }
        return fail(error, ": expected passed, failed or unsupported");
    case FIELD_BASE64: {
        size_t size = 0;
        void *const data = g_base64_decode(text ? text : "", &size);
        *(GBytes **)at = g_bytes_new_take(data, size);
        return size > 0 || fail(error, ": expected a picture in Base64");
    }
    case FIELD_SAMPLES:
        return read_samples(value, *(GArray **)at, error);
    case FIELD_RECORDS:
        return read_records(field, value, record, error);
    }
    return false;
}

/* Unknown fields are ignored, so that adding one needs no new format version. */
static bool read_record(const json_t *object, const Field *fields, void *record, GError **error) {
    if (!json_is_object(object))
        return fail(error, ": expected an object");
    for (const Field *field = fields; field->name; field++) {
        const json_t *const value = json_object_get(object, field->name);
        if (!value || json_is_null(value)) {
            if (field->presence == REQUIRED)
                return fail(error, ".%s: missing", field->name);
        } else if (!read_field(field, value, record, error)) {
            g_prefix_error(error, ".%s", field->name);
            return false;
        }
    }
    return true;
}

json_t *verification_json(const Verification *verification) {
    return record_json(json_object(), verification_fields, verification);
}

bool verification_read(const json_t *object, Verification *verification, GError **error) {
    return read_record(object, verification_fields, verification, error);
}

static GQuark foreign_domain(void) {
    return g_quark_from_static_string("blitbench-foreign");
}

bool results_is_foreign(const GError *error) {
    return error->domain == foreign_domain();
}

static bool check_format(const json_t *document, GError **error) {
    const char *const format = json_string_value(json_object_get(document, "format"));
    const json_int_t version = json_integer_value(json_object_get(document, "format_version"));
    if (g_strcmp0(format, RESULTS_FORMAT) != 0) {
        g_set_error(error, foreign_domain(), 0,
                    "not a blitbench results file%s; 'blitbench bench --out FILE' writes one",
                    json_object_get(document, "benchmarks") ? " but Google Benchmark's JSON" : "");
        return false;
    }
    if (version > RESULTS_FORMAT_VERSION)
        return fail(error,
                    "results format version %" JSON_INTEGER_FORMAT
                    " is newer than this blitbench, which reads up to version %d",
                    version, RESULTS_FORMAT_VERSION);
    return version >= 1 || fail(error, ".format_version: expected a whole number from 1");
}

static bool settle_date(Results *results, GError **error) {
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(results->date, utc);
    if (date)
        results_set_date(results, date);
    return date || fail(error, ".date: expected a date and time such as 2027-01-31T12:00:00Z");
}

static bool check_consistency(const Results *results, GError **error) {
    if (results->shard < 1 || results->shard > results->shard_count)
        return fail(error, "there is no shard %d of %d", results->shard, results->shard_count);
    g_autoptr(GHashTable) workloads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) kernels = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const WorkloadResult, workload, results->workloads) {
        char *const id = workload_id(workload);
        if (!g_hash_table_add(workloads, id))
            return fail(error, "workload %s appears twice", id);
        if (workload->timings->len == 0)
            return fail(error, "workload %s has no timings", id);
        if (workload->timings->len > RESULTS_MAX_TIMINGS)
            return fail(error, "workload %s is past the limit of %d kernels", id,
                        RESULTS_MAX_TIMINGS);
        g_hash_table_remove_all(kernels);
        FOR_EACH (const Timing, timing, workload->timings)
            if (!g_hash_table_add(kernels, timing->kernel))
                return fail(error, "kernel %s appears twice in workload %s", timing->kernel, id);
    }
    return true;
}

Results *results_read(const char *path, GError **error) {
    g_autoptr(json_t) document = json_read(path, RESULTS_MAX_FILE_BYTES, error);
    if (!document)
        return NULL;
    g_autoptr(Results) results = results_new();
    if (check_format(document, error) && read_record(document, results_fields, results, error) &&
        settle_date(results, error) && check_consistency(results, error))
        return g_steal_pointer(&results);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
