#include "pixels.h"

/* The group that holds each bit of a pen, lowest first. */
static const uint8_t groups[3][4] = {{0xC0, 0x0C, 0x30, 0x03}, {0xF0, 0x0F}, {0xFF}};

INLINE uint8_t solid(int mode, int pen) {
    unsigned byte = 0;
    for (int bit = 0; bit < 4; bit++)
        byte |= groups[mode][bit] * ((unsigned)pen >> bit & 1);
    return (uint8_t)byte;
}

uint8_t blit_cpc_solid(int mode, int pen) {
    return solid(mode, pen);
}

int blit_cpc_pen(int mode, uint8_t byte, int pixel) {
    int pen = 0;
    for (int bit = 0; bit < 4; bit++)
        pen |= ((byte & pixel_bits(mode, pixel) & groups[mode][bit]) != 0) << bit;
    return pen;
}

void blit_cpc_pack(uint8_t *sprite, uint8_t *mask, const uint8_t *pens, int count, int mode) {
    const int per_byte = blit_cpc_pixels_per_byte(mode);
    for (int first = 0; first < count; first += per_byte) {
        unsigned ink = 0, opaque = 0;
        for (int pixel = 0; pixel < per_byte && pixel < count - first; pixel++) {
            const uint8_t pen = pens[first + pixel];
            const unsigned bits = pen == BLIT_CPC_CLEAR ? 0 : pixel_bits(mode, pixel);
            ink |= solid(mode, pen) & bits;
            opaque |= bits;
        }
        *sprite++ = (uint8_t)ink;
        *mask++ = (uint8_t)~opaque;
    }
}

void blit_cpc_make_mask_table(uint8_t table[256], int mode) {
    for (int byte = 0; byte < 256; byte++) {
        table[byte] = 0;
        for (int pixel = 0; pixel < blit_cpc_pixels_per_byte(mode); pixel++)
            if (!(byte & pixel_bits(mode, pixel)))
                table[byte] |= pixel_bits(mode, pixel);
    }
}
