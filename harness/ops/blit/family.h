/* What the operations that draw one rectangle share. Such an operation gives a BlitStyle as its
 * detail and BLIT_HOOKS as its hooks; its parameters and arguments are recognised by name:
 * width, height, x, y, flip, frame_width and frame_height. One more may be its constant. */
#ifndef OPS_BLIT_FAMILY_H
#define OPS_BLIT_FAMILY_H

#include "engine/scene.h"

#include <blit/blit.h>

/* What one pixel of a buffer is. */
typedef enum {
    PLANE_FRAME,
    PLANE_FRAME_DEPTH,
    PLANE_SPRITE, /* 0 where clear */
    PLANE_MASK,   /* 0xFF where clear */
    PLANE_PAIRS,  /* a mask byte and a sprite byte */
    PLANE_KEYED,  /* the constant where clear */
    PLANE_DEPTH,  /* all ones where clear */
    PLANE_TABLE,  /* not pixels: 256 bytes that every call shares */
} Plane;

typedef struct {
    Plane planes[MAX_BUFFERS];
    uint32_t constant;                      /* in workloads */
    void (*make_table)(uint8_t table[256]); /* in workloads */
} BlitStyle;

/* The first parameters of every operation here; the last five are of those that clip. */
enum { BLIT_WIDTH, BLIT_HEIGHT, BLIT_FRAME_WIDTH, BLIT_FRAME_HEIGHT, BLIT_X, BLIT_Y, BLIT_FLIP };

extern const int64_t blit_constants8[8], blit_constants16[8], blit_constants32[16];
extern const char *const blit_patterns[];

Shape blit_shape(const Operation *operation, const Case *test, size_t buffer);
void blit_fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
               size_t bytes);
bool blit_special_case(const Operation *operation, size_t index, Case *test);
bool blit_stage(const Operation *operation, const Workload *workload, const Art *art, uint64_t seed,
                Scene *scene);

/* The index of the operation's PARAMETER_BITS parameter, or of the end of the list. */
size_t blit_constant_index(const Operation *operation);
size_t blit_pixel_bytes(const Operation *operation, size_t buffer);
bool blit_clips(const Operation *operation);

static inline const BlitStyle *blit_style(const Operation *operation) {
    return operation->detail;
}

/* Size bands with sizes, transparency and cache; the bands alone; two of the bands; and for
 * operations that clip, those two plain and flipped and one over the edges. */
extern const Workload blit_headline_workloads[], blit_band_workloads[], blit_brief_workloads[],
    blit_place_workloads[];

#define BLIT_HOOKS(...)                                                                            \
    .call_noun = "sprite", .unit_noun = "pixel", .patterns = blit_patterns, .shape = blit_shape,   \
    .fill = blit_fill, .special_case = blit_special_case, .stage = blit_stage,                     \
    .detail = &(const BlitStyle) {                                                                 \
        __VA_ARGS__                                                                                \
    }

#define SIZE_PARAMETER(name, kind)                                                                 \
    { name, kind, 0, BLIT_MAX_SIZE, 0, NULL, 0 }
#define SIZE_PARAMETERS                                                                            \
    SIZE_PARAMETER("width", PARAMETER_LENGTH), SIZE_PARAMETER("height", PARAMETER_ROWS)
#define CONSTANT_PARAMETER(name, bits)                                                             \
    {                                                                                              \
        name, PARAMETER_BITS, 0, UINT##bits##_MAX, 0, blit_constants##bits,                        \
            COUNT_OF(blit_constants##bits)                                                         \
    }

#define TARGET_ARGUMENT(bits, name, buffer)                                                        \
    { "uint" #bits "_t *", name, ARGUMENT_BUFFER, buffer, 0 }
#define SOURCE_ARGUMENT(bits, name, buffer)                                                        \
    { "const uint" #bits "_t *", name, ARGUMENT_BUFFER, buffer, 0 }
#define STRIDE_ARGUMENT(name, buffer)                                                              \
    { "ptrdiff_t", name, ARGUMENT_STRIDE, buffer, 0 }
#define INT_ARGUMENT(name, parameter)                                                              \
    { "int", name, ARGUMENT_PARAMETER, parameter, 32 }
#define CONSTANT_ARGUMENT(bits, name, parameter)                                                   \
    { "uint" #bits "_t", name, ARGUMENT_PARAMETER, parameter, bits }
#define SIZE_ARGUMENTS INT_ARGUMENT("width", BLIT_WIDTH), INT_ARGUMENT("height", BLIT_HEIGHT)

#endif
