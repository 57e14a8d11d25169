/* What went wrong, as plain data that can cross from a child to its parent. */
#ifndef ENGINE_FAILURE_H
#define ENGINE_FAILURE_H

#include "isolate.h"
#include "operation.h"

typedef enum {
    FAILURE_NONE,
    FAILURE_WRONG_OUTPUT,
    FAILURE_BROKEN_RULE, /* the operation's judge objected */
    FAILURE_OUTSIDE,     /* an access outside the rows */
    FAILURE_WRITE_BACK,  /* bytes outside the rows were stored as they had been read */
    FAILURE_SOURCE_WRITE,
    FAILURE_ABI,
    FAILURE_CRASH,
    FAILURE_EXIT,
    FAILURE_HANG,
    /* These two are no verdict on the kernel. */
    FAILURE_UNKNOWN_INSTRUCTION,
    FAILURE_NOT_LOADED,
} FailureKind;

enum { EXCERPT_ROWS = 32, EXCERPT_BYTES = 128 };
/* An access this close to a row is an overrun of it; one farther off is a wrong address. */
enum { NEAR_BYTES = 256 };

/* The output around its first wrong byte. */
typedef struct {
    size_t first_row, first_byte, rows, bytes, element;
    uint8_t expected[EXCERPT_ROWS][EXCERPT_BYTES];
    uint8_t actual[EXCERPT_ROWS][EXCERPT_BYTES];
} Excerpt;

typedef struct {
    FailureKind kind;
    Case test;
    size_t buffer, row;
    ptrdiff_t byte; /* from the start of that row: negative before it */
    size_t reach;   /* how far outside the row an access went; 0 if unknown */
    Access access;
    bool on_guard_page;    /* so it shows only where the rows lie against one */
    uintptr_t instruction; /* its address in the kernel's file; 0 if unknown */
    int code;              /* the signal or exit status */
    size_t frame;          /* of a scene */
    bool before_any_call;  /* while the library was being loaded */
    char reason[MAX_REASON];
    Excerpt excerpt;
} Failure;

/* Rows of bytes in memory. */
typedef struct {
    uint8_t *first;
    ptrdiff_t stride;
    Shape shape;
} Grid;

static inline uint8_t *grid_row(Grid grid, size_t y) {
    return grid.first + (ptrdiff_t)y * grid.stride;
}

/* Whether the grids are equal. If not, records the first difference as wrong output. */
bool failure_compare(Failure *failure, Grid expected, Grid actual, size_t element);

/* How many bytes outside its row the failure's byte is. */
size_t failure_distance(const Operation *operation, const Failure *failure);

/* Whether it is an access outside a row but near it. */
bool failure_is_overrun(const Operation *operation, const Failure *failure);

/* Whether it is a verdict on the kernel. */
static inline bool failure_is_real(const Failure *failure) {
    return failure->kind != FAILURE_NONE && failure->kind < FAILURE_UNKNOWN_INSTRUCTION;
}

/* Records a child's bad end. */
void failure_from_ending(Failure *failure, Ending ending);

#endif
