#include <blit/pick.h>

uint32_t blit_id_from_colour(uint32_t colour, BlitIdRule rule) {
    return (rule == BLIT_ID_PROCESSING ? -colour : colour) & 0xFFFFFF;
}

/* Each rule is its own inverse. */
uint32_t blit_id_to_colour(uint32_t id, BlitIdRule rule) {
    return 0xFF000000 | blit_id_from_colour(id, rule);
}
