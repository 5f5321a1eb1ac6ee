/* The rules of stepping, applied to 64 cells at a time. Searches see only the result. */
#include "solver/kernels/build.h"
#include "solver/kernels/simd.h"

/* For each of the word's cells, the bit of its neighbour that way. */
SPECIALIZED uint64_t neighbours(const uint64_t *word, ptrdiff_t row_stride, unsigned way) {
    word += WAY_DY[way] * row_stride;
    return WAY_DX[way] > 0 ? bits_to_east(word) : WAY_DX[way] < 0 ? bits_to_west(word) : *word;
}

static unsigned across(unsigned way) {
    return WAY_DX[way] > 0 ? EAST : WEST;
}

static unsigned along(unsigned way) {
    return WAY_DY[way] > 0 ? SOUTH : NORTH;
}

/* The cells whose step that way has the open cells beside it that the diagonal rule asks for. */
SPECIALIZED uint64_t has_room(maze_diagonal rule, const uint64_t *open, ptrdiff_t stride,
                              unsigned way) {
    uint64_t one = neighbours(open, stride, across(way)),
             two = neighbours(open, stride, along(way));
    return rule == MAZE_DIAGONAL_NO_WALLS   ? one & two
           : rule == MAZE_DIAGONAL_ONE_WALL ? one | two
                                            : ~0ULL;
}

/* The cells whose step that way passes the one-way cells and the colours. */
SPECIALIZED uint64_t passes_markings(const maze_ground *ground, direction heading, ptrdiff_t word,
                                     ptrdiff_t stride, unsigned way) {
    if (ground->colours.words) {
        const uint64_t *colours = ground->colours.words + word;
        return *colours ^ neighbours(colours, stride, way);
    }
    const unsigned walked = heading == FORWARD ? way : way_opposite(way);
    const uint64_t *sideways = ground->allows[across(walked)].words + word;
    const uint64_t *lengthways = ground->allows[along(walked)].words + word;
    return (WAY_DX[way] ? *sideways & neighbours(sideways, stride, way) : ~0ULL) &
           (WAY_DY[way] ? *lengthways & neighbours(lengthways, stride, way) : ~0ULL);
}

SPECIALIZED void list_moves(const maze_ground *ground, direction heading, box area, uint8_t *moves,
                            unsigned way_count, bool has_markings) {
    const bitmap bits = ground->open;
    const maze_diagonal rule = ground->diagonal;
    const ptrdiff_t stride = (ptrdiff_t)bits.row_words + 1;
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x += 64) {
            const uint64_t *open = bitmap_row(&bits, y) + (x >> 6);
            uint64_t ways[WAY_COUNT];
#pragma GCC unroll 8
            for (unsigned way = 0; way < way_count; way++) {
                ways[way] = *open & neighbours(open, stride, way);
                if (way >= STRAIGHT_COUNT) ways[way] &= has_room(rule, open, stride, way);
                if (has_markings)
                    ways[way] &= passes_markings(ground, heading, open - bits.words, stride, way);
            }
            spread_bits(ways, way_count, moves + (size_t)y * bits.width + x,
                        lesser(64, area.right - x));
        }
    }
}

void KERNEL(list_moves)(const maze_ground *ground, direction heading, box area, uint8_t *moves) {
    bool straight = ground->diagonal == MAZE_DIAGONAL_NEVER;
    if (ground->colours.words || ground_has_headings(ground)) {
        if (straight)
            list_moves(ground, heading, area, moves, STRAIGHT_COUNT, true);
        else
            list_moves(ground, heading, area, moves, WAY_COUNT, true);
    } else if (straight) {
        list_moves(ground, heading, area, moves, STRAIGHT_COUNT, false);
    } else {
        list_moves(ground, heading, area, moves, WAY_COUNT, false);
    }
}
