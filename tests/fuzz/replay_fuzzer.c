/* Whatever is accepted must print as a string that is read back as the same case. */
#include "engine/geometry.h"
#include "engine/replay.h"
#include "engine/rig.h"
#include "fuzzer.h"
#include "ops/operations.h"

#include <string.h>

enum { MAX_MODELLED_BYTES = 1 << 14 };

static void print(char text[MAX_REPLAY_BYTES], const Operation *operation, const Case *test) {
    FILE *const out = fmemopen(text, MAX_REPLAY_BYTES, "w");
    replay_print(out, operation, test);
    fclose(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ":", 2);
    const Operation *const operation =
        g_strv_length(parts) == 2 ? operations[operation_index(parts[0])] : NULL;
    char reason[MAX_REASON], first[MAX_REPLAY_BYTES], second[MAX_REPLAY_BYTES];
    Case test, again;
    if (!operation || !replay_parse(parts[1], operation, &test, reason))
        return 0;
    print(first, operation, &test);
    g_assert_true(replay_parse(strchr(first, ':') + 1, operation, &again, reason));
    print(second, operation, &again);
    g_assert_cmpstr(first, ==, second);
    if (test.probe != PROBE_SCENE && case_bytes(operation, &test) <= MAX_MODELLED_BYTES) {
        Model model = {0};
        model_compute(&model, operation, &test);
        model_free(&model);
    }
    return 0;
}
