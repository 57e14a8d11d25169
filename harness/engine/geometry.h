/* Turns a case's layouts into sizes and offsets, and addresses back into rows. */
#ifndef ENGINE_GEOMETRY_H
#define ENGINE_GEOMETRY_H

#include "failure.h"

enum { MAX_BUFFER_BYTES = 16 << 20 };

/* A buffer's memory is `slots` runs of accessible pages, `pitch` bytes apart, with guard pages
 * around each. Packed rows share one slot; fenced rows have one each. */
typedef struct {
    Shape shape;
    size_t distinct_rows; /* 1 where the stride is 0 */
    size_t slots, slot_bytes, pitch;
    size_t first_slot, offset; /* of the row that is lowest in memory */
    ptrdiff_t stride;
    int direction;
    bool fenced;
} Geometry;

Geometry geometry_of(const Operation *operation, const Case *test, size_t buffer);

/* Row 0, in bytes from the start of the first slot. */
size_t geometry_origin(const Geometry *geometry);

/* Whether the case's values are in range and its buffers of a size that can be mapped. */
bool case_is_possible(const Operation *operation, const Case *test);
size_t case_bytes(const Operation *operation, const Case *test);
size_t case_rows(const Operation *operation, const Case *test);

/* Sets the failure's row and byte to those nearest to an offset from the first slot. */
void geometry_locate(const Geometry *geometry, ptrdiff_t offset, Failure *failure);
/* Whether a located byte is in its row. */
bool geometry_holds(const Geometry *geometry, const Failure *located);

/* Fills `words` with the case's arguments, given row 0 and the stride of each buffer. */
void case_words(const Operation *operation, const Case *test, const Grid buffers[], Word words[]);

#endif
