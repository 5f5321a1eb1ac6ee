/* Packs symbols and their legend into a ground. */
#include "solver/grid/ground.h"

#include "solver/grid/checks.h"
#include "solver/grid/neighbours.h"
#include "solver/grid/pack_costs.h"
#include "solver/grid/pack_locks.h"
#include "solver/grid/selection.h"

#include <math.h>

/* One on a cell's west or north side is kept as its neighbour's on the east or south. */
static maze_status select_thin_walls(maze_workspace *workspace, const maze_ground_spec *spec,
                                     terrain_summary *found, maze_ground *ground) {
    ground->features |= FEATURE_THIN_WALLS;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        const terrain_test own = {.thin_walls = 1 << (axis == AXIS_X ? MAZE_EAST : MAZE_SOUTH)};
        const terrain_test facing = {.thin_walls = 1 << (axis == AXIS_X ? MAZE_WEST : MAZE_NORTH)};
        bitmap *walls = &ground->thin_walls[axis], others;
        MAZE_TRY(select_cells(workspace, spec, own, &ground->memory, walls, found));
        if (!(found->thin_walls & facing.thin_walls)) continue;
        MAZE_TRY(select_cells(workspace, spec, facing, &workspace->scratch, &others, found));
        for (int32_t y = 0; y < walls->height; y++)
            for (size_t word = 0; word < walls->row_words; word++)
                bitmap_row(walls, y)[word] |=
                    bits_at(&others, word_place_at(ground, ground->features, y, word),
                            axis == AXIS_X, axis == AXIS_Y);
    }
    ground_sample_room(ground);
    return MAZE_OK;
}

static maze_status set_shape(maze_workspace *workspace, const maze_ground_spec *spec,
                             maze_ground *ground) {
    const int32_t floors = spec->floors ? spec->floors : 1;
    if (floors < 1 || spec->grid.height % floors)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "floors", -1,
                              "The grid's %d rows do not make %d floors of one height",
                              spec->grid.height, floors);
    ground->floor_height = spec->grid.height / floors;
    ground->layout = spec->layout;
    ground->wrap = spec->wrap;
    if ((spec->wrap & MAZE_WRAP_X && spec->grid.width < 3) ||
        (spec->wrap & MAZE_WRAP_Y && ground->floor_height < 3))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "wrap", -1,
                              "A wrapped side needs 3 cells or more, and the grid is %d x %d",
                              spec->grid.width, ground->floor_height);
    ground->features |= (floors > 1 ? FEATURE_FLOORS : 0) | (spec->layout ? FEATURE_HEXAGONS : 0) |
                        (spec->wrap ? FEATURE_WRAP : 0) |
                        (floors > 1 && spec->wrap & MAZE_WRAP_Y ? FEATURE_INNER_SEAMS : 0);
    return MAZE_OK;
}

static maze_status build(maze_workspace *workspace, const maze_ground_spec *spec,
                         maze_ground *ground) {
    static const maze_heading AGAINST[STRAIGHT_COUNT] = {
        [EAST] = MAZE_WEST, [WEST] = MAZE_EAST, [SOUTH] = MAZE_NORTH, [NORTH] = MAZE_SOUTH};
    arena *memory = &ground->memory;
    terrain_summary found = {.cheapest = INFINITY};
    bitmap open;
    MAZE_TRY(select_cells(workspace, spec, (terrain_test){0}, memory, &open, &found));
    ground_begin(ground, open);
    MAZE_TRY(set_shape(workspace, spec, ground));
    if (found.thin_walls) MAZE_TRY(select_thin_walls(workspace, spec, &found, ground));
    if (found.any_heading) ground->features |= FEATURE_HEADINGS;
    for (unsigned dir = 0; found.any_heading && dir < STRAIGHT_COUNT; dir++)
        MAZE_TRY(select_cells(workspace, spec, (terrain_test){.barred = AGAINST[dir]}, memory,
                              &ground->allows[dir], &found));
    if (found.dearest > 0) ground->cheapest = found.cheapest, ground->dearest = found.dearest;
    if (ground->cheapest != ground->dearest) MAZE_TRY(pack_costs(workspace, spec, ground));
    ground->prices.unit = found.unit % 2 ? 0 : found.unit / 2.0;
    ground_set_diagonal(ground, spec->diagonal);
    if (spec->layout)
        MAZE_TRY(check_combination(workspace, ground->features, "layout", "a layout of hexagons",
                                   FEATURE_DIAGONALS | FEATURE_HEADINGS | FEATURE_THIN_WALLS |
                                       FEATURE_WRAP));
    if (found.any_lock) MAZE_TRY(pack_locks(workspace, spec, ground));
    return ground_add_portals(workspace, memory, ground, spec->portals);
}

maze_status maze_ground_create(maze_workspace *workspace, const maze_ground_spec *spec,
                               maze_ground **ground) {
    maze_ground built = {.memory.allocator = workspace->options.allocator};
    return workspace_keep(workspace, build(workspace, spec, &built), &built, sizeof built, ground);
}

maze_status ground_create_in(arena *lender, maze_workspace *workspace, const maze_ground_spec *spec,
                             maze_ground **ground) {
    enum { ROOM = 1280 }; /* for 64 x 64 cells */
    maze_ground *built = arena_allocate(lender, 1, sizeof *built);
    char *room = arena_allocate(lender, 1, ROOM);
    if (!built || !room) return workspace_finish(workspace, MAZE_NO_MEMORY);
    *built = (maze_ground){.memory.allocator = workspace->options.allocator};
    arena_lend(&built->memory, room, ROOM);
    const maze_status status = build(workspace, spec, built);
    if (status != MAZE_OK) maze_ground_destroy(built);
    *ground = status == MAZE_OK ? built : NULL;
    return workspace_finish(workspace, status);
}

void maze_ground_destroy(maze_ground *ground) {
    if (ground)
        arena_free((arena[]){ground->memory}); /* a copy, since the ground itself lies in it */
}
