/* Whatever is accepted goes through every report, alone and beside a sound run. */
#include "cli/outputs.h"
#include "formats/results_file.h"
#include "fuzzer.h"
#include "report/comparison.h"

static void render_every_format(const GPtrArray *runs) {
    for (Format format = 0; format < FORMAT_BY_NAME; format++) {
        g_autofree char *text = render_runs(runs, format, false, NULL);
        g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Results *sound;
    if (!sound)
        sound = results_read(SOURCE_DIR "/tests/results/version1.json", NULL);
    g_autoptr(GError) error = NULL;
    const char *const path = as_file(data, size);
    Results *const results = results_read(path, &error);
    check_outcome(results, error, path);
    if (!results)
        return 0;
    detail_wanted = size % 2 == 1;
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, results);
    render_every_format(runs);
    g_ptr_array_add(runs, sound);
    render_every_format(runs);

    g_autoptr(Comparison) comparison = comparison_new("old", "new", 0.02);
    g_autoptr(Document) document = document_new();
    comparison->run = results;
    compare_runs(comparison, sound);
    comparison_compose(document, comparison, detail_wanted);
    g_free(comparison_json(comparison));
    g_free(comparison_csv(comparison));
    g_free(comparison_junit(comparison));
    return 0;
}
