/* The TABLE operand of lines and rotate: a sprite table or a scene, on the chosen chip. */
#ifndef CLI_CHIP_INPUT_H
#define CLI_CHIP_INPUT_H

#include "chip_options.h"
#include "chip_view.h"

extern const GOptionEntry table_options[];

typedef struct {
    ChipList list;
    GBytes *table;    /* NULL for a scene */
    SceneFile *scene; /* NULL for a table */
    int distinct;     /* of the list's sprites; any after them are repeats, where links loop */
} ChipInput;

/* A path of "-" is standard input. */
bool chip_input_read(ChipInput *input, const char *path, GError **error);
void chip_input_clear(ChipInput *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChipInput, chip_input_clear)

/* A line such as "nes, size 8x16: 64 sprites, at most 8 on a line". */
void chip_input_print_heading(const ChipInput *input);

/* The numbers up to the greatest index, for long arrays to share instead of each making its own. */
struct json_t *chip_input_json_indexes(const ChipInput *input);

/* "s" unless the count is 1. */
static inline const char *plural_s(int count) {
    return count == 1 ? "" : "s";
}

#endif
