/* An input is a machine's name, a space, a byte that picks its mode and the word order, and then
 * the table's file. */
#include "cli/chip_view.h"
#include "formats/sprite_table.h"
#include "fuzzer.h"

#include <string.h>

/* One of the named machine's modes, or NULL. */
static const BlitMachine *machine_in_mode(const char *name, size_t mode) {
    const BlitMachine *found = NULL;
    for (const BlitMachine *row = blit_machines(); row->name; row++)
        if (strcmp(row->name, name) == 0 && (!found || (mode >>= 1) & 1))
            found = row;
    return found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *const space = memchr(data, ' ', size);
    if (!space || space + 2 > data + size)
        return -1;
    g_autofree char *name = g_strndup((const char *)data, (size_t)(space - data));
    const BlitMachine *const machine = machine_in_mode(name, space[1]);
    if (!machine)
        return -1;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = g_bytes_new(space + 2, size - (size_t)(space + 2 - data));
    g_autoptr(GBytes) table =
        sprite_table_parse(file, machine, (WordOrder)(space[1] % 3), "table", &error);
    check_outcome(table, error, "table");
    if (!table)
        return 0;
    g_assert_true(g_bytes_get_size(table) == (size_t)machine->table_bytes);
    g_auto(ChipList) list = {*machine, g_new(BlitSprite, BLIT_MAX_ENTRIES), 0};
    list.count = blit_decode(machine, g_bytes_get_data(table, NULL), list.sprites);
    blit_overflow_flag(machine, g_bytes_get_data(table, NULL));
    chip_view_free(chip_view_new(&list));
    return 0;
}
