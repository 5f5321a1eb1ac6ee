/* Lists the cells with a key or a door, and numbers their kinds. */
#include "solver/grid/pack_locks.h"

#include "solver/grid/selection.h"

#include <string.h>

/* Kinds are numbered as they are met. */
static maze_status number_kind(maze_workspace *workspace, maze_ground *ground, const char *name,
                               key_set *kind) {
    lock_list *locks = &ground->locks;
    *kind = name ? ground_kind_named(ground, name) : 0;
    if (*kind || !name) return MAZE_OK;
    if (locks->kind_count == MAZE_MAX_KEY_KINDS)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "legend", -1,
                              "The keys and doors are of more than %d kinds", MAZE_MAX_KEY_KINDS);
    char *copy = arena_allocate(&ground->memory, strlen(name) + 1, 1);
    if (!copy) return MAZE_NO_MEMORY;
    *kind = 1U << locks->kind_count;
    locks->names[locks->kind_count++] = memcpy(copy, name, strlen(name) + 1);
    return MAZE_OK;
}

static maze_status add_lock(maze_workspace *workspace, const maze_ground_spec *spec, maze_point at,
                            maze_ground *ground) {
    const maze_terrain *terrain = &spec->legend[symbol_at(spec, at)];
    lock_list *locks = &ground->locks;
    lock_cell *lock = &locks->items[locks->count++];
    lock->at = at;
    MAZE_TRY(number_kind(workspace, ground, terrain->key, &lock->key));
    MAZE_TRY(number_kind(workspace, ground, terrain->door, &lock->door));
    locks->keys |= lock->key;
    locks->doors |= lock->door;
    return workspace_poll_every(workspace, POLL_NODES, locks->count);
}

maze_status pack_locks(maze_workspace *workspace, const maze_ground_spec *spec,
                       maze_ground *ground) {
    bitmap cells;
    MAZE_TRY(select_cells(workspace, spec, (terrain_test){.has_lock = true}, &workspace->scratch,
                          &cells, &(terrain_summary){0}));
    lock_list *locks = &ground->locks;
    locks->items = arena_allocate(&ground->memory, bitmap_count(&cells), sizeof *locks->items);
    locks->names = arena_allocate(&ground->memory, MAZE_MAX_KEY_KINDS, sizeof *locks->names);
    if (!locks->items || !locks->names) return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < cells.height; y++)
        for (int32_t word = 0; word < (int32_t)cells.row_words; word++)
            for (uint64_t bits = bitmap_row(&cells, y)[word]; bits; bits &= bits - 1)
                MAZE_TRY(add_lock(workspace, spec,
                                  (maze_point){word * 64 + __builtin_ctzll(bits), y}, ground));
    ground->features |= (locks->keys ? FEATURE_KEYS : 0) | (locks->doors ? FEATURE_DOORS : 0);
    return MAZE_OK;
}
