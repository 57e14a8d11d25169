#include "family.h"

size_t blit_constant_index(const Operation *operation) {
    return parameter_of_kind(operation, PARAMETER_BITS);
}

size_t blit_pixel_bytes(const Operation *operation, size_t buffer) {
    return blit_style(operation)->planes[buffer] == PLANE_PAIRS
               ? 2
               : operation->buffers[buffer].element;
}

bool blit_clips(const Operation *operation) {
    return operation->parameters[BLIT_FLIP].name != NULL;
}

Shape blit_shape(const Operation *operation, const Case *test, size_t buffer) {
    if (blit_style(operation)->planes[buffer] == PLANE_TABLE)
        return (Shape){256, 1};
    const bool frame = operation->buffers[buffer].role == BUFFER_TARGET && blit_clips(operation);
    return (Shape){(size_t)test->values[frame ? BLIT_FRAME_WIDTH : BLIT_WIDTH] *
                       blit_pixel_bytes(operation, buffer),
                   (size_t)test->values[frame ? BLIT_FRAME_HEIGHT : BLIT_HEIGHT]};
}
