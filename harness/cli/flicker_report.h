/* What rotate prints. */
#ifndef CLI_FLICKER_REPORT_H
#define CLI_FLICKER_REPORT_H

#include "chip_input.h"
#include "flicker.h"

/* `ranking` holds each policy's Flicker, the least first, and `orders` are that one's. */
void flicker_print_json(const ChipInput *input, Play *play, const GArray *ranking,
                        const uint16_t *orders);
void flicker_print_text(const ChipInput *input, const Play *play, const GArray *ranking,
                        const uint16_t *orders);

#endif
