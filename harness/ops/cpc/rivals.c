/* The rivals of the interleaved mask, timed on the same sprites. */
#include "../blit/family.h"

#define RECTANGLE_ARGUMENTS                                                                        \
    TARGET_ARGUMENT(8, "dst", 0), STRIDE_ARGUMENT("dst_stride", 0), SOURCE_ARGUMENT(8, "src", 1),  \
        STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS
#define RECTANGLE_WORDS (void *)w[0], w[1], (void *)w[2], w[3], (int)w[4], (int)w[5]

static void make_mode_0_table(uint8_t table[256]) {
    blit_cpc_make_mask_table(table, 0);
}

DECLARE_REFERENCE(mask_table);
DEFINE_RUN(mask_table, 7, RECTANGLE_WORDS, (void *)w[6])

const Operation mask_table_operation = {
    OPERATION_NAMED(mask_table),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_SPRITE, PLANE_TABLE}, .make_table = make_mode_0_table),
    .summary = "dst = (dst & table[src]) | src",
    .parameters = {SIZE_PARAMETERS},
    .buffers = {{"dst", BUFFER_TARGET, 1, false},
                {"src", BUFFER_SOURCE, 1, false},
                {"table", BUFFER_SOURCE, 1, false}},
    .arguments = {RECTANGLE_ARGUMENTS, SOURCE_ARGUMENT(8, "table", 2)},
    .workloads = blit_brief_workloads,
};

enum { KEEP = BLIT_HEIGHT + 1, MODE_0_LOWER_PLANES = 0xCC };

DECLARE_REFERENCE(bitplanes);
DEFINE_RUN(bitplanes, 7, RECTANGLE_WORDS, (uint8_t)w[6])

const Operation bitplanes_operation = {
    OPERATION_NAMED(bitplanes),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_SPRITE}, .constant = MODE_0_LOWER_PLANES),
    .summary = "dst = (dst & keep) | src, where the background owns some bits of each pixel",
    .parameters = {SIZE_PARAMETERS, CONSTANT_PARAMETER("keep", 8)},
    .buffers = {{"dst", BUFFER_TARGET, 1, false}, {"src", BUFFER_SOURCE, 1, false}},
    .arguments = {RECTANGLE_ARGUMENTS, CONSTANT_ARGUMENT(8, "keep", KEEP)},
    .workloads = blit_brief_workloads,
};
