// A kernel from another language, with its run-time library: allocation and exceptions.
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

extern "C" void keyed16_from_cpp(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                                 ptrdiff_t src_stride, int width, int height, uint16_t key) try {
    if (width == 0)
        throw std::length_error("nothing to draw");
    for (int y = 0; y < height; y++) {
        const uint16_t *const in = src + y * src_stride / 2;
        uint16_t *out = dst + y * dst_stride / 2;
        for (const uint16_t pixel : std::vector<uint16_t>(in, in + width)) {
            *out = pixel == key ? *out : pixel;
            out++;
        }
    }
} catch (const std::length_error &) {
}
