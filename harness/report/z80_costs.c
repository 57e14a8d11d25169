#include "figures.h"
#include "summary.h"

static void add_routine(Document *document, const Verification *routine) {
    document_heading(document, "%s on an emulated Amstrad CPC", routine->kernel);
    document_say(document, TONE_STRONG, "%.4g T-states and %.4g NOPs a byte; %s of code",
                 routine->t_states_per_byte, routine->nops_per_byte,
                 figure_count((size_t)routine->code_bytes, "byte").text);
    Table *const table = document_table(document);
    table_text_column(table, "Bytes × lines");
    static const char *const titles[] = {"T-states", "NOPs", "Mean NOPs", "CPCtelera's NOPs",
                                         "Speed-up"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        table_number_column(table, "%s", titles[i]);
    FOR_EACH (const Z80Cost, cost, routine->z80_costs) {
        table_printf(table, TONE_PLAIN, "%d×%d", cost->width, cost->height);
        table_printf(table, TONE_PLAIN, "%d", cost->t_states);
        table_printf(table, TONE_STRONG, "%d", cost->nops);
        table_printf(table, TONE_PLAIN, "%.0f", cost->mean_nops);
        table_printf(table, TONE_PLAIN, "%d", cost->cpctelera_nops);
        table_put(table, TONE_PLAIN,
                  figure_factor((double)cost->cpctelera_nops / MAX(cost->nops, 1)).text);
    }
}

void summarise_z80_costs(Document *document, const Results *results) {
    bool any = false;
    FOR_EACH (const Verification, verification, results->verifications) {
        if (verification->z80_costs->len) {
            add_routine(document, verification);
            any = true;
        }
    }
    if (any)
        document_say(document, TONE_FAINT,
                     "Exact counts at the screen's top left corner, RET included; the mean is over "
                     "other places. A NOP is 1 µs.");
}
