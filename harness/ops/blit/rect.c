/* The blits of one rectangle that is already clipped. */
#include "family.h"

enum { CONSTANT = BLIT_HEIGHT + 1 };

#define DST_ARGUMENTS(bits) TARGET_ARGUMENT(bits, "dst", 0), STRIDE_ARGUMENT("dst_stride", 0)

DECLARE_REFERENCE(masked);
DEFINE_RUN(masked, 7, (void *)w[0], w[1], (void *)w[2], (void *)w[3], w[4], (int)w[5], (int)w[6])

const Operation masked_operation = {
    OPERATION_NAMED(masked),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_SPRITE, PLANE_MASK}),
    .summary = "dst = (dst & mask) | sprite",
    .parameters = {SIZE_PARAMETERS},
    .buffers = {{"dst", BUFFER_TARGET, 1, false},
                {"sprite", BUFFER_SOURCE, 1, false},
                {"mask", BUFFER_SOURCE, 1, true}},
    .arguments = {DST_ARGUMENTS(8), SOURCE_ARGUMENT(8, "sprite", 1), SOURCE_ARGUMENT(8, "mask", 2),
                  STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS},
    .workloads = blit_headline_workloads,
};

DECLARE_REFERENCE(interleaved);
DEFINE_RUN(interleaved, 6, (void *)w[0], w[1], (void *)w[2], w[3], (int)w[4], (int)w[5])

const Operation interleaved_operation = {
    OPERATION_NAMED(interleaved),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_PAIRS}),
    .summary = "the masked blit, from alternating mask and sprite bytes",
    .parameters = {SIZE_PARAMETERS},
    .buffers = {{"dst", BUFFER_TARGET, 1, false}, {"pairs", BUFFER_SOURCE, 1, false}},
    .arguments = {DST_ARGUMENTS(8), SOURCE_ARGUMENT(8, "pairs", 1),
                  STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS},
    .workloads = blit_headline_workloads,
};

/* An operation with one source and one constant. */
#define VALUE_OPERATION(operation, bits, source_bits, source, plane, constant_name, value, text,   \
                        list)                                                                      \
    DECLARE_REFERENCE(operation);                                                                  \
    DEFINE_RUN(operation, 7, (void *)w[0], w[1], (void *)w[2], w[3], (int)w[4], (int)w[5],         \
               (uint##bits##_t)w[6])                                                               \
    const Operation operation##_operation = {                                                      \
        OPERATION_NAMED(operation),                                                                \
        BLIT_HOOKS(.planes = {PLANE_FRAME, plane}, .constant = (value)),                           \
        .summary = (text),                                                                         \
        .parameters = {SIZE_PARAMETERS, CONSTANT_PARAMETER(constant_name, bits)},                  \
        .buffers = {{"dst", BUFFER_TARGET, (bits) / 8, false},                                     \
                    {source, BUFFER_SOURCE, (source_bits) / 8, false}},                            \
        .arguments = {DST_ARGUMENTS(bits), SOURCE_ARGUMENT(source_bits, source, 1),                \
                      STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS,                            \
                      CONSTANT_ARGUMENT(bits, constant_name, CONSTANT)},                           \
        .workloads = (list),                                                                       \
    }

VALUE_OPERATION(keyed8, 8, 8, "src", PLANE_KEYED, "key", 0, "colour key, 8 bits a pixel",
                blit_headline_workloads);
VALUE_OPERATION(keyed16, 16, 16, "src", PLANE_KEYED, "key", 0, "colour key, 16 bits a pixel",
                blit_band_workloads);
VALUE_OPERATION(keyed32, 32, 32, "src", PLANE_KEYED, "key", 0, "colour key, 32 bits a pixel",
                blit_headline_workloads);
VALUE_OPERATION(id, 32, 8, "mask", PLANE_MASK, "id", 7, "an object's id, through its mask",
                blit_brief_workloads);

DECLARE_REFERENCE(id_depth);
DEFINE_RUN(id_depth, 8, (void *)w[0], (void *)w[1], w[2], (void *)w[3], w[4], (int)w[5], (int)w[6],
           (uint32_t)w[7])

const Operation id_depth_operation = {
    OPERATION_NAMED(id_depth),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_FRAME_DEPTH, PLANE_DEPTH}, .constant = 7),
    .summary = "an object's id, where it is nearest",
    .parameters = {SIZE_PARAMETERS, CONSTANT_PARAMETER("id", 32)},
    .buffers = {{"dst", BUFFER_TARGET, 4, false},
                {"depth", BUFFER_TARGET, 4, true},
                {"src", BUFFER_SOURCE, 4, false}},
    .arguments = {TARGET_ARGUMENT(32, "dst", 0), TARGET_ARGUMENT(32, "depth", 1),
                  STRIDE_ARGUMENT("dst_stride", 0), SOURCE_ARGUMENT(32, "src", 2),
                  STRIDE_ARGUMENT("src_stride", 2), SIZE_ARGUMENTS,
                  CONSTANT_ARGUMENT(32, "id", CONSTANT)},
    .workloads = blit_brief_workloads,
};
