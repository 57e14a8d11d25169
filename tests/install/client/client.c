/* Valid C and C++: a project that uses libblit and nothing else of blitbench. */
#include <blit/blit.h>
#include <stdio.h>

int main(void) {
    uint8_t frame[2] = {0x5A, 0xFF};
    const uint8_t sprite[2] = {0x00, 0x07}, mask[2] = {0xD2, 0x00};
    blit_masked(frame, 2, sprite, mask, 2, 2, 1);
    printf("%02X %02X %s\n", frame[0], frame[1], blit_isa());
    return 0;
}
