/* Runs programs as a user would. Criterion gives each test a process of its own, and whatever
 * these functions return lives until that test ends. */
#ifndef TESTS_RUN_H
#define TESTS_RUN_H

#include "formats/json.h"

#include <criterion/criterion.h>

typedef struct {
    int status; /* 128 + N if signal N ended it */
    const char *out, *err;
} Run;

/* Runs in the scratch folder. `argv` ends with NULL. */
Run run_program(const char *const argv[]);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define BLITBENCH(...) RUN((BUILD_DIR "/blitbench"), __VA_ARGS__)

/* Standard output, which must be one JSON document. */
const json_t *run_json(Run run);

/* A path in this test's own temporary folder. */
const char *scratch_path(const char *name);
const char *scratch_bytes(const char *name, const void *data, size_t size);
const char *scratch_file(const char *name, const char *text);
const char *read_text(const char *path);

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
#define assert_status(run, status) assert_status_at(run, status, "", __FILE__, __LINE__)
/* Status 2, with `cause` in the message. */
#define assert_refused(run, cause) assert_status_at(run, 2, cause, __FILE__, __LINE__)

void assert_contains_at(const char *text, const char *part, const char *file, int line);
void assert_status_at(Run run, int status, const char *message, const char *file, int line);

#endif
