/* The vector primitives of the instruction set being built. Each set's header provides:
 *
 *   Vec                        some bytes of a row
 *   Span                       which bytes, counted from an address, a step covers
 *   VEC_BYTES                  the most that one access covers
 *   VEC_MASKS_STORES           whether a store can leave some of its bytes alone
 *   walk(rows, pixel, step)    calls step until every byte of every row is covered. Spans may
 *                              overlap within one step, never between two.
 *
 *   vec_load(p, span), vec_store(p, v, span)
 *   vec_splat(value, pixel), vec_and(a, b), vec_or(a, b)
 *   vec_shift_left(v, n), vec_shift_right(v, n)    bits that enter a byte are unspecified
 *   vec_store_unless_equal(p, v, a, b, span, pixel)
 *   vec_store_where_less32(p, v, a, b, span)       unsigned
 *   vec_load_pairs(p, span, &even, &odd)           reads two bytes for each of the span's
 *   vec_load_widened(p, span)                      reads one byte for each 32-bit pixel
 *   vec_lookup(table, v, span)                     table[byte], of 256
 *   span_mirrored(span), span_reach(span), vec_reverse(v, span, pixel)
 *       A load of span_mirrored(span) from span_reach(span) bytes before an address, reversed,
 *       gives the pixels that run backwards from that address.
 *
 * `pixel` is 1, 2 or 4 bytes, and a constant. */
#ifndef BLIT_SIMD_H
#define BLIT_SIMD_H

#include "dispatch/kernel.h"
#include "rows.h"

#include BLIT_SIMD_HEADER

#endif
