/* Random parameters and layouts, biased towards where kernels go wrong. */
#ifndef ENGINE_DRAW_H
#define ENGINE_DRAW_H

#include "operation.h"

enum { ANY_SIZE = -1 };

/* A small case with everything random, but for the first length and row count where given. */
Case draw_case(const Operation *operation, Random *random, int64_t length, int64_t rows);

/* Each of these lays out all of a drawn case's buffers again. */
void layout_against_guards(const Operation *operation, Case *test, Random *random, bool at_end);
void layout_across_pages(const Operation *operation, Case *test, Random *random);
void layout_far_apart(const Operation *operation, Case *test, Random *random, bool past_2_31);
void layout_packed(const Operation *operation, Case *test, Random *random);

/* Packs, and if need be halves, a case until it can be mapped. False if it still cannot. */
bool case_make_possible(const Operation *operation, Case *test);

#endif
