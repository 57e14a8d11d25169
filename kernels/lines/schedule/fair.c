#include "fair.h"

void blit_fair(const BlitCrowd *crowd, uint32_t *state, uint16_t *order) {
    schedule_fairly(crowd, state, order);
}
