/* x86 intrinsics: faulty kernels first, then correct ones. */
#include "sample.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512bw,bmi2")))
#define LOAD(pointer) _mm_loadu_si128((const __m128i *)(pointer))
#define LOAD256(pointer) _mm256_loadu_si256((const __m256i *)(pointer))
#define MERGED(x) _mm_or_si128(_mm_and_si128(LOAD(d + (x)), LOAD(m + (x))), LOAD(s + (x)))

/* Only x86 traps on this. */
MASKED(divides_by_width) {
    static volatile int rows_per_page;
    rows_per_page = 4096 / w;
    RIGHT;
}

MASKED(aligned_store) {
    MASKED_ROWS {
        for (int x = 0; x + 16 <= w; x += 16)
            _mm_store_si128((__m128i *)(d + x), MERGED(x));
        span(d, s, m, w & ~15, w);
    }
}

AVX2 INTERLEAVED(packs_within_lanes) {
    ROWS {
        int x = 0;
        for (const __m256i low = _mm256_set1_epi16(0xFF); x + 32 <= w; x += 32) {
            const __m256i a = LOAD256(s + 2 * x), b = LOAD256(s + 2 * x + 32);
            const __m256i mask = _mm256_packus_epi16(a & low, b & low);
            const __m256i ink = _mm256_packus_epi16(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
            _mm256_storeu_si256((__m256i *)(d + x), (LOAD256(d + x) & mask) | ink);
        }
        for (; x < w; x++)
            d[x] = (d[x] & s[2 * x]) | s[2 * x + 1];
    }
}

KEYED(16, compares_bytes) {
    ROWS {
        for (int x = 0; x + 8 <= w; x += 8) {
            const __m128i clear = _mm_cmpeq_epi8(LOAD(s + x), _mm_set1_epi16((short)key));
            _mm_storeu_si128((__m128i *)(d + x), (LOAD(d + x) & clear) | (LOAD(s + x) & ~clear));
        }
        KEY_SPAN(w & ~7, w);
    }
}

AVX2 KEYED(8, half_a_movemask) {
    ROWS for (int x = 0; x < w; x += 32) {
        if (x + 32 > w || (uint16_t)~_mm256_movemask_epi8(
                              _mm256_cmpeq_epi8(LOAD256(s + x), _mm256_set1_epi8((char)key))))
            KEY_SPAN(x, x + 32 > w ? w : x + 32);
    }
}

AVX512 static inline void masked_step(uint8_t *d, const uint8_t *s, const uint8_t *m, int x,
                                      uint64_t lanes, uint64_t sprite_lanes) {
    const __m512i kept = _mm512_maskz_loadu_epi8(lanes, d + x) & _mm512_maskz_loadu_epi8(lanes, m + x);
    _mm512_mask_storeu_epi8(d + x, lanes, kept | _mm512_maskz_loadu_epi8(sprite_lanes, s + x));
}
#define LANES(count) ((count) >= 64 ? ~0ULL : (1ULL << (count)) - 1)

AVX512 MASKED(shifts_by_64) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) {
        const uint64_t lanes = w - x > 64 ? ~0ULL : (1ULL << (w - x) % 64) - 1;
        masked_step(d, s, m, x, lanes, lanes);
    }
}

AVX512 MASKED(one_load_unmasked) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) masked_step(d, s, m, x, LANES(w - x), ~0ULL);
}

AVX512 MASKED(unmasked_within_the_page) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) {
        if ((uintptr_t)(s + x) % 4096 <= 4096 - 64)
            masked_step(d, s, m, x, LANES(w - x), ~0ULL);
        else
            masked_step(d, s, m, x, LANES(w - x), LANES(w - x));
    }
}

MASKED(xors_a_word_in_place) {
    MASKED_ROWS if (w) {
        span(d, s, m, 0, w);
        __asm__ volatile("xorq %1, %0" : "+m"(*(uint64_t *)((uintptr_t)d & ~7UL)) : "r"(0UL));
    }
}

MASKED(sets_flush_to_zero) {
    _mm_setcsr(_mm_getcsr() | 0x8040);
    RIGHT;
}

MASKED(resets_mxcsr) {
    RIGHT;
    _mm_setcsr(0x1F80);
}

AVX512 MASKED(avx512_masks) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) masked_step(d, s, m, x, LANES(w - x), LANES(w - x));
}

/* The vectors start before the row and end after it, with those lanes off. */
AVX512 MASKED(avx512_aligned_masks) {
    MASKED_ROWS for (int x = -(int)((uintptr_t)d % 64); x < w; x += 64) {
        const uint64_t lanes = LANES(w - x) & (x < 0 ? ~LANES(-x) : ~0ULL);
        masked_step(d, s, m, x, lanes, lanes);
    }
}

AVX2 KEYED(32, vpmaskmov) {
    ROWS for (int x = 0; x < w; x += 8) {
        const __m256i lanes = _mm256_cmpgt_epi32(_mm256_set1_epi32(w - x),
                                                 _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256i in = _mm256_maskload_epi32((const int *)s + x, lanes);
        _mm256_maskstore_epi32((int *)d + x,
                               lanes & ~_mm256_cmpeq_epi32(in, _mm256_set1_epi32((int)key)), in);
    }
}

MASKED(non_temporal) {
    MASKED_ROWS {
        int x = (int)(-(uintptr_t)d % 16);
        span(d, s, m, 0, x < w ? x : w);
        for (; x + 16 <= w; x += 16)
            _mm_stream_si128((__m128i *)(d + x), MERGED(x));
        span(d, s, m, x, w);
    }
    _mm_sfence();
}

MASKED(restores_mxcsr) {
    const unsigned saved = _mm_getcsr();
    _mm_setcsr(saved | 0xE040);
    RIGHT;
    _mm_setcsr(saved);
}
