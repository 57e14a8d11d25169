/* The description of an operation. Verification, shrinking, replay and timing all run from it. */
#ifndef ENGINE_OPERATION_H
#define ENGINE_OPERATION_H

#include "random.h"

enum { MAX_PARAMETERS = 10, MAX_BUFFERS = 6, MAX_ARGUMENTS = 14, MAX_REASON = 200 };

typedef void (*Function)(void);
/* One argument of a call: a pointer, a stride or an integer. */
typedef intptr_t Word;

typedef enum {
    PARAMETER_LENGTH, /* the inner dimension: every short value, then round each power of two */
    PARAMETER_ROWS,   /* the outer dimension: mostly small, and large while the length is short */
    PARAMETER_NUMBER, /* uniform over its range, or one of its boundary values */
    PARAMETER_BITS,   /* the same, written in hexadecimal */
} ParameterKind;

typedef struct {
    const char *name;
    ParameterKind kind;
    int64_t min, max;
    int64_t simplest; /* what shrinking moves towards */
    const int64_t *boundaries;
    size_t boundary_count;
} Parameter;

typedef enum {
    BUFFER_SOURCE,  /* read-only */
    BUFFER_TARGET,  /* filled beforehand and compared afterwards */
    BUFFER_SCRATCH, /* filled with noise, and the kernel's to use */
} BufferRole;

typedef struct {
    const char *name;
    BufferRole role;
    size_t element;     /* bytes, and the only alignment that a kernel may assume */
    bool shares_stride; /* with the buffer before it, whose shape it must have */
} Buffer;

/* A buffer that has no stride argument must have one row. */
typedef struct {
    size_t row_bytes, rows;
} Shape;

typedef enum { ARGUMENT_BUFFER, ARGUMENT_STRIDE, ARGUMENT_PARAMETER } ArgumentKind;

typedef struct {
    const char *type; /* as C spells it */
    const char *name;
    ArgumentKind kind;
    size_t index; /* of the buffer or parameter */
    int bits;     /* of a parameter's type: 8, 16 or 32 */
} Argument;

/* Where a buffer's rows lie. Guard pages surround the buffer, and each row if it is fenced. */
typedef struct {
    int direction;  /* the sign of the stride */
    bool fenced;    /* every row on pages of its own; otherwise packed together */
    bool at_end;    /* placed from the guard page after it; otherwise from the one before */
    uint32_t inset; /* bytes from that guard page */
    uint32_t gap;   /* between rows: bytes if packed, further guard pages if fenced */
} Layout;

/* How a case calls the kernel. */
typedef enum {
    PROBE_PLAIN,
    PROBE_AGAIN,      /* after a call with other data at the same addresses */
    PROBE_EDITED,     /* after the same call, with one element of each source changed */
    PROBE_STEPPED,    /* with each access checked to the byte */
    PROBE_SIGNALS,    /* interrupted by a signal handler on its own stack */
    PROBE_NEIGHBOURS, /* while the bytes beside the rows change, which exposes write-backs */
    PROBE_RIVAL,      /* interrupted by a whole call on another thread */
    PROBE_THREADS,    /* repeatedly, beside another thread */
    PROBE_SCENE,      /* not one call but the operation's random scene of this seed */
    PROBE_COUNT
} Probe;

typedef struct {
    int64_t values[MAX_PARAMETERS];
    uint64_t seed;
    size_t pattern; /* an index into the operation's data patterns */
    /* Where in the pattern the data starts, so that shrinking can cut down to a rare value. An
     * operation may ignore them. */
    uint16_t first_column, first_row;
    Layout layouts[MAX_BUFFERS];
    Probe probe;
    bool dirty_arguments; /* junk in the bits of arguments that the ABI leaves unspecified */
    bool dirty_stack;     /* junk, not zeros, in the stack, the heap and scratch registers */
} Case;

typedef struct {
    const char *name;
    int size;      /* orders an operation's size series in reports; 0 outside the series */
    bool headline; /* counts towards the speed targets */
    const void *detail;
} Workload;

/* Something true of some cases, such as "x + width > frame_width", on which a fault may depend. */
typedef struct {
    const char *text; /* NULL for what a call needs in order to do anything at all */
    bool (*holds)(const Case *);
} Fact;

typedef struct Art Art;
typedef struct Scene Scene;
typedef struct Operation Operation;

struct Operation {
    const char *name; /* a kernel file defines blit_NAME */
    const char *summary;
    const char *call_noun, *unit_noun; /* what one call handles, and its throughput counts */
    const void *detail;                /* for hooks that several operations share */

    /* Each list ends at the first entry with no name. */
    Parameter parameters[MAX_PARAMETERS + 1];
    Buffer buffers[MAX_BUFFERS + 1];
    Argument arguments[MAX_ARGUMENTS + 1];
    /* Kinds of data, simplest first; ends with NULL. Rare shapes get mostly the second. */
    const char *const *patterns;

    Function reference;
    const char *starter; /* the text of a working kernel file */

    /* Makes `count` typed calls. `words` holds each call's arguments in turn. */
    void (*run)(Function kernel, const Word *words, size_t count);

    Shape (*shape)(const Operation *, const Case *, size_t buffer);
    /* Fills one row of a source or target. An element should depend only on the seed, pattern,
     * buffer, y and its own position, so that shrinking does not reshuffle the data. */
    void (*fill)(const Operation *, const Case *, size_t buffer, size_t y, void *row, size_t bytes);

    /* Optional: adjusts drawn parameters that depend on one another. */
    void (*settle)(const Operation *, Case *, Random *);
    /* Optional: whether parameters that are each in range are allowed together. */
    bool (*allows)(const Operation *, const Case *);
    /* Optional: for explaining failures. Ends at the first with no function. */
    const Fact *facts;
    /* Optional: cases that chance would not find. Returns false past the last. */
    bool (*special_case)(const Operation *, size_t index, Case *);
    /* Optional, where more than one answer is right: replaces comparison with the reference, and
     * scenes are not compared. Each buffer comes as packed rows. */
    bool (*judge)(const Operation *, const Case *, const uint8_t *const before[],
                  const uint8_t *const after[], char reason[MAX_REASON]);

    /* Builds a workload's scene, or with no workload a random one that uses the whole contract.
     * Returns false if the art has nothing for this workload. */
    bool (*stage)(const Operation *, const Workload *, const Art *, uint64_t seed, Scene *);
    const Workload *workloads; /* ends at the first with no name */
};

size_t parameter_count(const Operation *operation);
/* The index of the first parameter of a kind, or of the end of the list. */
size_t parameter_of_kind(const Operation *operation, ParameterKind kind);
static inline bool parameter_is_size(const Parameter *parameter) {
    return parameter->kind == PARAMETER_LENGTH || parameter->kind == PARAMETER_ROWS;
}
size_t buffer_count(const Operation *operation);
size_t argument_count(const Operation *operation);
size_t pattern_count(const Operation *operation);

/* Defines run_NAME for blit_NAME. The arguments are written in terms of `w`, one call's words. */
#define DEFINE_RUN(name, words_per_call, ...)                                                      \
    static void run_##name(Function kernel, const Word *w, size_t count) {                         \
        for (; count > 0; count--, w += (words_per_call))                                          \
            ((__typeof__(blit_##name) *)kernel)(__VA_ARGS__);                                      \
    }

/* Declares reference/NAME.c as a function and as text, and gives the fields that name them. */
#define DECLARE_REFERENCE(name)                                                                    \
    __typeof__(blit_##name) reference_##name;                                                      \
    extern const char embedded_##name##_c[]
#define OPERATION_NAMED(operation)                                                                 \
    .name = #operation, .reference = (Function)reference_##operation,                              \
    .starter = embedded_##operation##_c, .run = run_##operation

#endif
