/* Finds the subgoals of a grid, a word of cells at a time. */
#include "solver/index/subgoals.h"

#include "solver/grid/transpose.h"

/* The cells that a wall makes subgoals, judged by the three neighbours towards one diagonal.
 *
 *     s .    no cutting of corners:       s #    cutting allowed:
 *     . #    the way goes round by s      . .    the way cuts past from s */
static uint64_t at_corner(maze_diagonal rule, uint64_t beside, uint64_t ahead, uint64_t opposite) {
    if (!diagonal_cuts_corners(rule)) return beside & ahead & ~opposite;
    return opposite & diagonal_passes_between(rule, beside, ahead) & ~(beside & ahead);
}

static uint64_t at_corners(const bitmap *open, maze_diagonal rule, int32_t y, size_t word) {
    const uint64_t *here = bitmap_row(open, y) + word;
    uint64_t corners = 0;
    for (int32_t next_y = y - 1; next_y <= y + 1; next_y += 2) {
        const uint64_t *next = bitmap_row(open, next_y) + word;
        corners |= at_corner(rule, bits_to_east(here), *next, bits_to_east(next)) |
                   at_corner(rule, bits_to_west(here), *next, bits_to_west(next));
    }
    return corners & *here;
}

static bool more_than(const bitmap *open, maze_diagonal rule, uint32_t most) {
    uint32_t count = 0;
    for (int32_t y = 0; y < open->height && count <= most; y++)
        for (size_t word = 0; word < open->row_words; word++)
            count += bits_count(at_corners(open, rule, y, word));
    return count > most;
}

static void mark_row(subgoals *map, int32_t y) {
    for (size_t word = 0; word < map->open.row_words; word++) {
        uint64_t corners = at_corners(&map->open, map->diagonal, y, word);
        bitmap_row(&map->non_subgoals, y)[word] = bitmap_row(&map->open, y)[word] & ~corners;
        map->first_number[y * map->open.row_words + word] = map->count;
        map->count += bits_count(corners);
    }
}

maze_status subgoals_find(const maze_workspace *workspace, arena *memory, const bitmap *open,
                          maze_diagonal diagonal, uint32_t most, subgoals *found) {
    if (more_than(open, diagonal, most)) return MAZE_TOO_LARGE;
    *found = (subgoals){.diagonal = diagonal};
    found->first_number = arena_allocate(memory, open->height * open->row_words, sizeof(uint32_t));
    if (!found->first_number || !bitmap_copy(memory, open, &found->open) ||
        !bitmap_create(memory, open->width, open->height, &found->non_subgoals))
        return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < open->height; y++) {
        MAZE_TRY(workspace_poll(workspace));
        mark_row(found, y);
    }
    return bitmap_transpose(workspace, memory, &found->non_subgoals, &found->columns);
}
