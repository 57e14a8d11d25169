#include "results_merge.h"

#include "results_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char *path;
    bool found_in_folder;
    Results *results;
    GError *error;
} Input;

static void input_free(void *record) {
    Input *const input = record;
    g_free(input->path);
    g_clear_pointer(&input->results, results_free);
    g_clear_error(&input->error);
    g_free(input);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* `seen` holds real paths, so that no file counts twice and no link leads round in a circle. */
static bool find_inputs(const char *path, bool in_folder, GPtrArray *inputs, GHashTable *seen,
                        GError **error) {
    char *const real = realpath(path, NULL);
    if (real && !g_hash_table_add(seen, real))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *lower = g_ascii_strdown(path, -1);
        const Input input = {.path = (char *)path, .found_in_folder = in_folder};
        if (!in_folder || g_str_has_suffix(lower, ".json")) {
            Input *const added = g_memdup2(&input, sizeof input);
            added->path = g_strdup(path);
            g_ptr_array_add(inputs, added);
        }
        return true;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(entries, g_build_filename(path, name, NULL));
    g_ptr_array_sort(entries, by_path);
    FOR_EACH (const char, entry, entries)
        if (!find_inputs(entry, true, inputs, seen, error))
            return false;
    return folder != NULL;
}

static void read_input(void *record, void *unused) {
    (void)unused;
    Input *const input = record;
    input->results = results_read(input->path, &input->error);
}

static void read_inputs(const GPtrArray *inputs) {
    /* Parsing is most of a large report's time. Each thread holds a whole parsed file. */
    enum { MOST_THREADS = 4 };
    GThreadPool *const pool = g_thread_pool_new(
        read_input, NULL, MIN((int)g_get_num_processors(), MOST_THREADS), TRUE, NULL);
    FOR_EACH (Input, input, inputs)
        g_thread_pool_push(pool, input, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

const char *results_mismatch(const Results *a, const Results *b) {
    const struct {
        const char *name, *a, *b;
    } texts[] = {{"label", a->label, b->label},
                 {"CPU", a->cpu, b->cpu},
                 {"architecture", a->architecture, b->architecture},
                 {"compiler", a->compiler, b->compiler},
                 {"flags", a->flags, b->flags},
                 {"commit", a->commit, b->commit},
                 {"version", a->version, b->version},
                 /* A shard that was dealt no workload names no art. */
                 {"sprites", a->art ? a->art : b->art, b->art ? b->art : a->art}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (g_strcmp0(texts[i].a, texts[i].b) != 0)
            return texts[i].name;
    return a->seed != b->seed                 ? "seed"
           : a->shard_count != b->shard_count ? "number of shards"
                                              : NULL;
}

static char *verification_key(const void *record) {
    const Verification *const verification = record;
    return kernel_id(verification->operation, verification->kernel);
}

static char *workload_key(const void *record) {
    return workload_id(record);
}

static bool is_failure(const void *record) {
    return ((const Verification *)record)->status == STATUS_FAILED;
}

/* Keeps one record of each key, in the place of the first: the last, unless an earlier one
 * `must_stay`. The array frees the others, if it owns them. */
static void drop_repeats(GPtrArray *records, char *(*key_of)(const void *),
                         bool (*must_stay)(const void *)) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < records->len; i++) {
        char *const key = key_of(records->pdata[i]);
        void **place = g_hash_table_lookup(places, key);
        const bool replaces = !place || !must_stay || !must_stay(*place);
        place = place ? place : &records->pdata[kept++];
        g_hash_table_insert(places, key, place);
        if (replaces) {
            void *const displaced = *place;
            *place = records->pdata[i];
            records->pdata[i] = displaced;
        }
    }
    g_ptr_array_set_size(records, (int)kept);
}

static void drop_repeated_records(Results *results) {
    drop_repeats(results->verifications, verification_key, is_failure);
    drop_repeats(results->workloads, workload_key, NULL);
}

void results_overlay(Results *view, const Results *later) {
    g_ptr_array_extend(view->verifications, later->verifications, NULL, NULL);
    g_ptr_array_extend(view->workloads, later->workloads, NULL, NULL);
    drop_repeated_records(view);
}

static int by_shard(const void *a, const void *b) {
    return (*(Results *const *)a)->shard - (*(Results *const *)b)->shard;
}

static char *missing_shards(const GPtrArray *shards, int count) {
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i <= shards->len; i++) {
        const int before = i > 0 ? ((const Results *)shards->pdata[i - 1])->shard : 0;
        const int last = i < shards->len ? ((const Results *)shards->pdata[i])->shard - 1 : count;
        if (before < last)
            g_string_append_printf(text, "%s%d", text->len ? ", " : "", before + 1);
        if (before < last - 1)
            g_string_append_printf(text, " to %d", last);
    }
    return g_string_free(text, text->len == 0);
}

static void move_records(GPtrArray *to, GPtrArray *from) {
    g_ptr_array_extend(to, from, NULL, NULL);
    g_free(g_ptr_array_steal(from, NULL));
}

/* Consumes the shards. */
static Results *join_shards(GPtrArray *shards) {
    g_ptr_array_sort(shards, by_shard);
    Results *const run = shards->pdata[0];
    run->missing_shards = missing_shards(shards, run->shard_count);
    for (guint i = 1; i < shards->len; i++) {
        g_autoptr(Results) shard = shards->pdata[i];
        move_records(run->verifications, shard->verifications);
        move_records(run->workloads, shard->workloads);
        if (!run->art)
            run->art = g_steal_pointer(&shard->art);
    }
    drop_repeated_records(run);
    if (!run->missing_shards)
        run->shard = run->shard_count = 1;
    return run;
}

static bool completes(const GPtrArray *shards, const Results *candidate) {
    FOR_EACH (const Results, shard, shards)
        if (shard->shard == candidate->shard || results_mismatch(shard, candidate))
            return false;
    return true;
}

static int by_date(const void *a, const void *b) {
    return strcmp((*(Results *const *)a)->date, (*(Results *const *)b)->date);
}

/* Consumes the Results. A repeated shard starts another run. */
static GPtrArray *join_runs(GPtrArray *parts) {
    g_ptr_array_sort(parts, by_date);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Results, part, parts) {
        GPtrArray *home = NULL;
        FOR_EACH (GPtrArray, group, groups)
            home = completes(group, part) ? group : home;
        if (!home)
            g_ptr_array_add(groups, home = g_ptr_array_new());
        g_ptr_array_add(home, part);
    }
    GPtrArray *const runs = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    FOR_EACH (GPtrArray, group, groups)
        g_ptr_array_add(runs, join_shards(group));
    return runs;
}

GPtrArray *results_load(const char *const paths[], GPtrArray *read, GError **error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(input_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (size_t i = 0; paths[i]; i++)
        if (!find_inputs(paths[i], false, inputs, seen, error))
            return NULL;
    read_inputs(inputs);
    FOR_EACH (Input, input, inputs) {
        if (input->error && !(input->found_in_folder && results_is_foreign(input->error))) {
            g_propagate_error(error, g_steal_pointer(&input->error));
            return NULL;
        }
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    FOR_EACH (Input, input, inputs) {
        if (input->results) {
            g_ptr_array_add(parts, g_steal_pointer(&input->results));
            g_ptr_array_add(read, g_strdup(input->path));
        }
    }
    if (parts->len > 0)
        return join_runs(parts);
    (void)fail(error, "%s: holds no blitbench results files", paths[0]);
    return NULL;
}
