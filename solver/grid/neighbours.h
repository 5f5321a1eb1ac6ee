/* A bitmap as the cells of one word see it, across seams but never into another floor. */
#pragma once

#include "solver/grid/ground.h"

/* A word of cells, in any of the ground's bitmaps. */
typedef struct {
    ptrdiff_t word;
    ptrdiff_t above, below; /* from it to the word of the next row, or to one of zeros */
    /* Across the seam in x: which end of the row the word is, and where the other end lies. */
    bool is_first, is_last;
    ptrdiff_t to_other_end;
    unsigned last_bit;
} word_place;

/* `features` may leave out those that the ground is known to lack. */
static inline word_place word_place_at(const maze_ground *ground, feature_set features, int32_t y,
                                       size_t word) {
    const ptrdiff_t stride = (ptrdiff_t)ground->open.row_words + 1;
    word_place here = {y * stride + (ptrdiff_t)word, -stride, .below = stride};
    if (!(features & (FEATURE_WRAP | FEATURE_FLOORS))) return here;
    const int32_t last_row = ground->floor_height - 1, row = y % ground->floor_height;
    const bool joins_rows = ground->wrap & MAZE_WRAP_Y, joins_columns = ground->wrap & MAZE_WRAP_X;
    if (row == 0) here.above = (joins_rows ? last_row : -1 - y) * stride;
    if (row == last_row) here.below = (joins_rows ? -last_row : -1 - y) * stride;
    here.is_first = joins_columns && word == 0;
    here.is_last = joins_columns && word + 1 == ground->open.row_words;
    here.to_other_end = stride - 2;
    here.last_bit = (ground->open.width - 1) % 64;
    return here;
}

/* For each of the word's cells, the bit of the one that lies at most a step from it. */
SPECIALIZED uint64_t bits_at(const bitmap *bits, word_place here, int dx, int dy) {
    const uint64_t *word = bits->words + here.word + (dy < 0 ? here.above : dy ? here.below : 0);
    if (dx > 0)
        return bits_to_east(word) |
               (here.is_last ? (word[-here.to_other_end] & 1) << here.last_bit : 0);
    if (dx < 0)
        return bits_to_west(word) |
               (here.is_first ? word[here.to_other_end] >> here.last_bit & 1 : 0);
    return *word;
}
