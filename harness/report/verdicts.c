/* What verification found. */
#include "figures.h"
#include "summary.h"

static bool is_users(const Verification *v) {
    return g_str_equal(v->kind, KIND_USER);
}

static void add_failure(Document *document, const Verification *v) {
    document_add(document, BLOCK_HEADING, TONE_BAD, "FAILED %s: %s", v->operation, v->kernel);
    const char *const account = v->explanation ? v->explanation : v->summary;
    if (account)
        document_add(document, BLOCK_VERBATIM, TONE_PLAIN, "%s", account);
    if (v->picture)
        document_add(document, BLOCK_PICTURE, TONE_PLAIN, "Expected, actual and their difference")
            ->picture = g_bytes_ref(v->picture);
}

static void add_line(Document *document, const Verification *v) {
    if (v->status == STATUS_PASSED)
        document_say(document, TONE_GOOD, "passed %s: %s (%s, %.2f s)", v->operation, v->kernel,
                     figure_count((size_t)v->cases, "case").text, v->seconds);
    else
        document_say(document, TONE_WARNING, "NOT RUN %s: %s: %s", v->operation, v->kernel,
                     v->summary ? v->summary : "this CPU cannot run it");
}

/* The distinct names of the kernels, other than users', that have this status. */
static char *kernel_names(const Results *results, VerificationStatus status) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *const names = g_string_new(NULL);
    FOR_EACH (const Verification, v, results->verifications)
        if (v->status == status && !is_users(v) && g_hash_table_add(seen, v->kernel))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", v->kernel);
    return g_string_free(names, FALSE);
}

static void add_built_ins(Document *document, const Results *results) {
    size_t passed = 0, unsupported = 0;
    uint64_t cases = 0;
    g_autoptr(GHashTable) operations = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Verification, v, results->verifications) {
        unsupported += !is_users(v) && v->status == STATUS_UNSUPPORTED;
        if (!is_users(v) && v->status == STATUS_PASSED) {
            passed++;
            cases += v->cases;
            g_hash_table_add(operations, v->operation);
        }
    }
    g_autofree char *ran = kernel_names(results, STATUS_PASSED);
    g_autofree char *skipped = kernel_names(results, STATUS_UNSUPPORTED);
    if (passed)
        document_say(document, TONE_GOOD, "passed %s of %s (%s): %s",
                     figure_count(passed, "built-in kernel").text,
                     figure_count(g_hash_table_size(operations), "operation").text,
                     figure_count((size_t)cases, "case").text, ran);
    if (unsupported)
        document_say(document, TONE_FAINT, "not run on this CPU, %s: %s",
                     figure_count(unsupported, "built-in kernel").text, skipped);
}

void summarise_verifications(Document *document, const Results *results, bool detail) {
    if (!detail)
        add_built_ins(document, results);
    size_t failed = 0;
    FOR_EACH (const Verification, v, results->verifications) {
        if (v->status != STATUS_FAILED && (detail || is_users(v)))
            add_line(document, v);
        if (v->note)
            document_say(document, TONE_WARNING, "note on %s: %s: %s", v->operation, v->kernel,
                         v->note);
    }
    FOR_EACH (const Verification, v, results->verifications) {
        if (v->status == STATUS_FAILED) {
            add_failure(document, v);
            failed++;
        }
    }
    if (failed)
        document_say(document, TONE_BAD, "%zu of %s failed verification.", failed,
                     figure_count(results->verifications->len, "kernel").text);
}
