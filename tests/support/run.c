#include "run.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char *scratch_folder;
static GSList *kept; /* reachable, so that LeakSanitizer reports only real leaks */

static void *keep(void *memory) {
    kept = g_slist_prepend(kept, memory);
    return memory;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("blitbench-test-XXXXXX", NULL);
        cr_assert_not_null(scratch_folder);
        atexit(remove_scratch);
    }
    return keep(g_build_filename(scratch_folder, name, NULL));
}

const char *scratch_bytes(const char *name, const void *data, size_t size) {
    const char *const path = scratch_path(name);
    remove(path); /* without its slow, durable mode GLib does not truncate */
    cr_assert(g_file_set_contents_full(path, data, (gssize)size, 0, 0644, NULL));
    return path;
}

const char *scratch_file(const char *name, const char *text) {
    return scratch_bytes(name, text, strlen(text));
}

const char *read_text(const char *path) {
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return keep(text);
}

Run run_program(const char *const argv[]) {
    char *out = NULL, *err = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(scratch_path(""), (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                           &out, &err, &status, NULL),
              "cannot run %s", argv[0]);
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), keep(out),
                 keep(err)};
}

const json_t *run_json(Run run) {
    json_t *const document = json_loads(run.out, 0, NULL);
    cr_assert_not_null(document, "not JSON: %s\n%s", run.out, run.err);
    return keep(document);
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    cr_assert(text && strstr(text, part), "%s:%d: '%s' is not in:\n%s", file, line, part, text);
}

void assert_status_at(Run run, int status, const char *message, const char *file, int line) {
    cr_assert_eq(run.status, status, "%s:%d: status %d, not %d\n%s%s", file, line, run.status,
                 status, run.out, run.err);
    assert_contains_at(run.err, message, file, line);
}
