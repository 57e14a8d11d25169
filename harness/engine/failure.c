#include "failure.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

/* A window of up to `most` of `total` items that has `wanted` near its middle. */
static size_t window_start(size_t wanted, size_t total, size_t most) {
    const size_t centred = wanted > most / 2 ? wanted - most / 2 : 0;
    return total <= most ? 0 : centred < total - most ? centred : total - most;
}

static void take_excerpt(Failure *failure, Grid expected, Grid actual, size_t element) {
    Excerpt *const excerpt = &failure->excerpt;
    const Shape shape = expected.shape;
    excerpt->element = element;
    excerpt->rows = shape.rows < EXCERPT_ROWS ? shape.rows : EXCERPT_ROWS;
    excerpt->bytes = shape.row_bytes < EXCERPT_BYTES ? shape.row_bytes : EXCERPT_BYTES;
    excerpt->first_row = window_start(failure->row, shape.rows, EXCERPT_ROWS);
    excerpt->first_byte =
        window_start((size_t)failure->byte / element * element, shape.row_bytes, EXCERPT_BYTES);
    for (size_t y = 0; y < excerpt->rows; y++) {
        const size_t row = excerpt->first_row + y;
        memcpy(excerpt->expected[y], grid_row(expected, row) + excerpt->first_byte, excerpt->bytes);
        memcpy(excerpt->actual[y], grid_row(actual, row) + excerpt->first_byte, excerpt->bytes);
    }
}

bool failure_compare(Failure *failure, Grid expected, Grid actual, size_t element) {
    for (size_t y = 0; y < expected.shape.rows; y++) {
        const uint8_t *const wanted = grid_row(expected, y), *const found = grid_row(actual, y);
        if (memcmp(wanted, found, expected.shape.row_bytes) == 0)
            continue;
        failure->kind = FAILURE_WRONG_OUTPUT;
        failure->row = y;
        failure->byte = 0;
        while (wanted[failure->byte] == found[failure->byte])
            failure->byte++;
        take_excerpt(failure, expected, actual, element);
        return false;
    }
    return true;
}

size_t failure_distance(const Operation *operation, const Failure *failure) {
    const Shape shape = operation->shape(operation, &failure->test, failure->buffer);
    return failure->byte < 0 ? (size_t)-failure->byte
                             : (size_t)failure->byte - (shape.rows ? shape.row_bytes : 0) + 1;
}

bool failure_is_overrun(const Operation *operation, const Failure *failure) {
    return (failure->kind == FAILURE_OUTSIDE || failure->kind == FAILURE_WRITE_BACK) &&
           failure_distance(operation, failure) <= NEAR_BYTES;
}

static const char *likely_cause(Ending ending) {
    enum { NEAR_NULL = 1 << 16, NEAR_STACK = 1 << 16 };
    if (ending.code == SIGABRT)
        return "as from a failed assert; a replay shows what it printed";
    if (ending.code == SIGFPE)
        return "as from a division by zero";
    if (ending.code == SIGILL || ending.code == SIGTRAP)
        return "at a trap, which compilers also put where behaviour is undefined";
    if (ending.code != SIGSEGV || !ending.caught)
        return "";
    if (ending.address && ending.address == ending.stop.instruction)
        return "at a wild jump, as from a damaged return address";
    if (ending.stop.stack && ending.address - ending.stop.stack + NEAR_STACK < 2 * NEAR_STACK)
        return "having run off the end of its stack";
    if (ending.stop.access == ACCESS_UNKNOWN)
        return "as from a misaligned vector access, a wild pointer or a damaged stack";
    return ending.address < NEAR_NULL ? "at a null pointer" : "at an address far from every row";
}

void failure_from_ending(Failure *failure, Ending ending) {
    failure->kind = ending.kind == ENDED_HUNG      ? FAILURE_HANG
                    : ending.kind == ENDED_BY_EXIT ? FAILURE_EXIT
                    : ending.unknown_instruction   ? FAILURE_UNKNOWN_INSTRUCTION
                                                   : FAILURE_CRASH;
    failure->code = ending.code;
    failure->access = ending.stop.access;
    snprintf(failure->reason, MAX_REASON, "%s",
             failure->kind == FAILURE_CRASH ? likely_cause(ending) : "");
}
