#include "golden.h"

#include "engine/player.h"
#include "operations.h"

#include <inttypes.h>
#include <string.h>

enum { GOLDEN_SCENES = 8, MAX_LINE = 100 };

extern const char embedded_golden_txt[];

/* With a newline in front, so that one name cannot match the end of another. */
static void golden_line(const Operation *operation, char line[MAX_LINE]) {
    uint64_t digest = 0;
    for (uint64_t seed = 0; seed < GOLDEN_SCENES; seed++) {
        Scene scene;
        if (scene_open(&scene, operation, NULL, NULL, seed)) {
            digest = random_mix(digest, scene_reference_digest(&scene));
            scene_close(&scene);
        }
    }
    snprintf(line, MAX_LINE, "\n%s %016" PRIx64, operation->name, digest);
}

void golden_print(FILE *out) {
    fputs("# What each reference draws in its first random scenes, by XXH3.\n"
          "# Written by: blitbench-verify --print-golden",
          out);
    for (size_t i = 0; operations[i]; i++) {
        char line[MAX_LINE];
        if (!operations[i]->judge) {
            golden_line(operations[i], line);
            fputs(line, out);
        }
    }
    fputc('\n', out);
}

bool golden_holds(const Operation *operation) {
    char line[MAX_LINE];
    if (operation->judge)
        return true;
    golden_line(operation, line);
    return strstr(embedded_golden_txt, line) != NULL;
}
