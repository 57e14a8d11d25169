#include "chip_options.h"

#include <string.h>

static char *name, *size, *width, *obsel, *first, *limit, *budget, *slice;
static gboolean magnify;

const GOptionEntry chip_options[] = {
    {"machine", 0, 0, G_OPTION_ARG_FILENAME, &name,
     "tms9918, sms, nes, gb, megadrive, snes, pce, damecon or custom", "NAME"},
    {"size", 0, 0, G_OPTION_ARG_FILENAME, &size,
     "8-bit chips: the sprites' size, 8x8 (default), 8x16 or 16x16", "WxH"},
    {"magnify", 0, 0, G_OPTION_ARG_NONE, &magnify, "tms9918, sms: double the sprites' size", NULL},
    {"width", 0, 0, G_OPTION_ARG_FILENAME, &width,
     "megadrive: the screen's width, 320 (default) or 256", "PIXELS"},
    {"obsel", 0, 0, G_OPTION_ARG_FILENAME, &obsel, "snes: the size select, 0 (default) to 5", "N"},
    {"first", 0, 0, G_OPTION_ARG_FILENAME, &first, "snes: the sprite that leads (default 0)", "N"},
    {"limit", 0, 0, G_OPTION_ARG_FILENAME, &limit, "Sprites on a line, in place of the chip's",
     "N"},
    {"budget", 0, 0, G_OPTION_ARG_FILENAME, &budget,
     "Sprite pixels on a line, in place of the chip's", "PIXELS"},
    {"slice", 0, 0, G_OPTION_ARG_FILENAME, &slice,
     "custom: the pixels in which the budget is spent (default 8)", "PIXELS"},
    G_OPTION_ENTRY_NULL};

static const struct {
    const char *alias, *name;
} aliases[] = {
    {"msx", "tms9918"},       {"colecovision", "tms9918"}, {"m5", "tms9918"},
    {"tms9918a", "tms9918"},  {"mastersystem", "sms"},     {"famicom", "nes"},
    {"gameboy", "gb"},        {"genesis", "megadrive"},    {"md", "megadrive"},
    {"superfamicom", "snes"}, {"pcengine", "pce"},         {"turbografx", "pce"},
};

bool chip_wanted(void) {
    return name || size || width || obsel || first || limit || budget || slice || magnify;
}

static const BlitMachine *find_machine(GError **error) {
    g_auto(GStrv) words = g_strsplit_set(name ? name : limit || budget ? "custom" : "", " -_", 0);
    g_autofree char *joined = g_strjoinv("", words);
    const char *wanted = joined;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_ascii_strcasecmp(wanted, aliases[i].alias) == 0)
            wanted = aliases[i].name;
    }
    const BlitMachine *const found = blit_machine(wanted, NULL);
    if (found)
        return found;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const BlitMachine *row = blit_machines(); row->name; row++) {
        if (row == blit_machine(row->name, NULL))
            g_strv_builder_add(builder, row->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", names);
    if (name)
        fail_unknown(error, "machine", name, (const char *const *)names);
    else
        (void)fail(error, "name a chip with --machine\nChoose from: %s", list);
    return NULL;
}

static bool check_applies(bool given, bool applies, const char *option, const BlitMachine *machine,
                          GError **error) {
    return !given || applies || fail(error, "--%s does not apply to %s", option, machine->name);
}

static bool choose_mode(BlitMachine *machine, const char *option, const char *mode,
                        GError **error) {
    if (!mode)
        return true;
    if (!check_applies(true, g_strcmp0(machine->option, option) == 0, option, machine, error))
        return false;
    const BlitMachine *const found = blit_machine(machine->name, mode);
    if (found) {
        *machine = *found;
        return true;
    }
    g_autoptr(GString) modes = g_string_new(NULL);
    for (const BlitMachine *row = blit_machines(); row->name; row++) {
        if (strcmp(row->name, machine->name) == 0)
            g_string_append_printf(modes, "%s%s", modes->len ? ", " : "", row->mode);
    }
    return fail(error, "--%s: %s has no mode '%s'\nChoose from: %s", option, machine->name, mode,
                modes->str);
}

static bool set_number(const char *text, const char *option, int min, int max, int *field,
                       GError **error) {
    int64_t value = *field;
    if (text && !parse_integer(text, option, min, max, &value, error))
        return false;
    *field = (int)value;
    return true;
}

static bool set_limits(BlitMachine *machine, GError **error) {
    enum { MAX_LIMIT = 32767, MAX_SLICE = 256 };
    if (!check_applies(slice, !machine->layout, "slice", machine, error) ||
        !set_number(slice, "--slice", 1, MAX_SLICE, &machine->slice, error) ||
        !set_number(limit, "--limit", 1, MAX_LIMIT, &machine->limit, error))
        return false;
    int pixels = machine->budget * machine->slice;
    if (!set_number(budget, "--budget", 1, MAX_LIMIT, &pixels, error))
        return false;
    if (pixels % machine->slice != 0)
        return fail(error, "--budget: %d pixels is not a whole number of %d-pixel slices", pixels,
                    machine->slice);
    machine->budget = pixels / machine->slice;
    return machine->layout || limit || budget ||
           fail(error, "a custom machine needs --limit, --budget or both");
}

bool chip_from_options(BlitMachine *machine, GError **error) {
    const BlitMachine *const row = find_machine(error);
    if (!row)
        return false;
    *machine = *row;
    if (!choose_mode(machine, "size", size, error) ||
        !choose_mode(machine, "width", width, error) ||
        !choose_mode(machine, "obsel", obsel, error))
        return false;
    machine->magnify = magnify;
    return check_applies(magnify, machine->can_magnify, "magnify", machine, error) &&
           check_applies(first, machine->can_start_anywhere, "first", machine, error) &&
           set_number(first, "--first", 0, machine->entries - 1, &machine->first, error) &&
           set_limits(machine, error);
}
