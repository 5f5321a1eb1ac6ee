/* One bit for each cell of a grid. */
#pragma once

#include "solver/arena.h"
#include "solver/specialized.h"

/* Bit x % 64 of word x / 64 of a row is cell x. Every row ends in a word of zeros, and rows of
 * zeros lie above and below, so cells from [-1, -1] to [width, height] can all be read. */
typedef struct {
    uint64_t *words; /* row 0 */
    int32_t width, height;
    size_t row_words; /* that hold cells; rows are one more apart */
} bitmap;

/* All bits start clear. False when out of memory. */
bool bitmap_create(arena *memory, int32_t width, int32_t height, bitmap *created);
bool bitmap_copy(arena *memory, const bitmap *source, bitmap *copy);

static inline uint64_t *bitmap_row(const bitmap *bits, int32_t y) {
    return bits->words + (ptrdiff_t)y * (ptrdiff_t)(bits->row_words + 1);
}

static inline bool bitmap_get(const bitmap *bits, maze_point at) {
    return bitmap_row(bits, at.y)[at.x >> 6] >> (at.x & 63) & 1;
}

static inline void bitmap_put(const bitmap *bits, maze_point at, bool value) {
    uint64_t *word = &bitmap_row(bits, at.y)[at.x >> 6], bit = 1ULL << (at.x & 63);
    *word = value ? *word | bit : *word & ~bit;
}

/* Outside the kernels, x86-64's baseline would make a library call of each count. */
static inline unsigned bits_count(uint64_t word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    if (__builtin_cpu_supports("popcnt")) {
        __asm__ volatile("popcnt %0, %0" : "+r"(word) : : "cc");
        return (unsigned)word;
    }
#endif
    return (unsigned)__builtin_popcountll(word);
}

static inline size_t bitmap_count(const bitmap *bits) {
    size_t count = 0;
    for (size_t word = 0; word < bits->height * (bits->row_words + 1); word++)
        count += bits_count(bits->words[word]);
    return count;
}

/* The set bits in a row from `x` onwards, or backwards. Counting may end once past `enough`. */
SPECIALIZED int32_t bits_count_run(const uint64_t *row, int32_t x, bool onwards, int32_t enough) {
    const uint64_t *word = row + (x >> 6);
    int32_t skipped = onwards ? x & 63 : 63 - (x & 63), run = 0;
    uint64_t gaps = onwards ? ~*word >> skipped : ~*word << skipped;
    while (!gaps) {
        run += 64 - skipped;
        if (run > enough) return run;
        skipped = 0;
        word += onwards ? 1 : -1;
        gaps = ~*word;
    }
    return run + (onwards ? __builtin_ctzll(gaps) : __builtin_clzll(gaps));
}

/* The word's cells as seen by their neighbours: each bit takes the value of the cell to its east,
 * or to its west. */
static inline uint64_t bits_to_east(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

static inline uint64_t bits_to_west(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

/* The cells of a row's word that are the lower left of a square of four set ones. */
static inline uint64_t bitmap_squares(const bitmap *bits, int32_t y, size_t word) {
    const uint64_t *lower = bitmap_row(bits, y) + word, *upper = bitmap_row(bits, y - 1) + word;
    return *lower & *upper & bits_to_east(lower) & bits_to_east(upper);
}

/* The bits of a row's word number `word` that are cells. */
static inline uint64_t bitmap_inside(const bitmap *bits, size_t word) {
    return word + 1 < bits->row_words ? ~0ULL : ~0ULL >> (-bits->width & 63);
}
