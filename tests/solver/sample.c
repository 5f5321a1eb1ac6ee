/* Seeded random grids and grounds, and workspaces to solve them in. */
#include "tests/solver/sample.h"

#include "solver/kernels/kernels.h"
#include "solver/workspace.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

int roll(dice *random, int sides) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (random->state ^ random->state >> 29) * 0xBF58476D1CE4E5B9U;
    return (int)((mixed >> 32) * (uint64_t)sides >> 32);
}

bool chance(dice *random, int percent) {
    return roll(random, 100) < percent;
}

sample *sample_create(int32_t width, int32_t height) {
    sample *ground = calloc(1, sizeof *ground);
    ground->cells = memset(malloc((size_t)width * height), '.', (size_t)width * height);
    ground->rows = malloc(height * sizeof *ground->rows);
    for (int32_t y = 0; y < height; y++) ground->rows[y] = ground->cells + (size_t)y * width;
    for (int symbol = 0; symbol < 256; symbol++)
        ground->legend[symbol] = (maze_terrain){MAZE_OPEN, MAZE_ANY_WAY, .cost = 1};
    ground->legend['#'].kind = MAZE_WALL;
    ground->legend['~'].cost = 3;
    for (int i = 0; i < 4; i++) ground->legend[(int)"><v^"[i]].heading = MAZE_EAST + i;
    ground->spec = (maze_ground_spec){.grid = {ground->rows, width, height},
                                      .legend = ground->legend,
                                      .legend_size = 256,
                                      .portals.items = ground->portals};
    ground->mover.block.items = ground->blocks;
    return ground;
}

sample *sample_draw(const char *drawing) {
    const size_t width = strcspn(drawing, "/"), height = (strlen(drawing) + 1) / (width + 1);
    sample *ground = sample_create((int32_t)width, (int32_t)height);
    for (size_t y = 0; y < height; y++)
        memcpy(ground->cells + y * width, drawing + y * (width + 1), width);
    return ground;
}

void sample_destroy(sample *ground) {
    free(ground->cells);
    free(ground->rows);
    free(ground);
}

char *sample_cell(const sample *ground, maze_point at) {
    return &ground->cells[(size_t)at.y * ground->spec.grid.width + at.x];
}

maze_point sample_point(dice *random, const sample *ground) {
    int32_t x = roll(random, ground->spec.grid.width);
    return (maze_point){x, roll(random, ground->spec.grid.height)};
}

maze_point sample_open_point(dice *random, const sample *ground) {
    maze_point at = sample_point(random, ground);
    for (int tries = 0; tries < 3 && *sample_cell(ground, at) == '#'; tries++)
        at = sample_point(random, ground);
    return at;
}

static int32_t random_side(dice *random, int32_t largest) {
    static const int32_t EDGES[] = {1, 2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129};
    const int32_t edge = EDGES[roll(random, sizeof EDGES / sizeof *EDGES)];
    return edge <= largest && chance(random, 40) ? edge : 1 + roll(random, largest);
}

/* Opens the walls between chambers on a depth-first walk, which makes long winding ways. */
static void carve_corridors(dice *random, sample *ground, int pitch) {
    const int32_t across = ground->spec.grid.width / pitch, down = ground->spec.grid.height / pitch;
    bool *entered = calloc((size_t)across * down + 1, sizeof *entered);
    maze_point *walk = calloc((size_t)across * down + 1, sizeof *walk);
    entered[0] = true;
    for (size_t depth = across && down; depth;) {
        const maze_point at = walk[depth - 1];
        int tries = 0;
        for (int way = roll(random, 4); tries < 4; tries++, way = (way + 1) % 4) {
            const maze_point to = {at.x + (way == 0) - (way == 2), at.y + (way == 1) - (way == 3)};
            if (to.x < 0 || to.y < 0 || to.x >= across || to.y >= down ||
                entered[to.y * across + to.x])
                continue;
            const maze_point low = way < 2 ? at : to;
            const int along = roll(random, pitch - 1);
            *sample_cell(ground, (maze_point){low.x * pitch + (way % 2 ? along : pitch - 1),
                                              low.y * pitch + (way % 2 ? pitch - 1 : along)}) = '.';
            entered[to.y * across + to.x] = true;
            walk[depth++] = to;
            break;
        }
        depth -= tries == 4;
    }
    free(entered);
    free(walk);
}

static void sprinkle(dice *random, sample *ground, int percent, const char *symbols) {
    for (size_t i = 0; i < (size_t)ground->spec.grid.width * ground->spec.grid.height; i++)
        if (chance(random, percent)) ground->cells[i] = symbols[roll(random, (int)strlen(symbols))];
}

sample *sample_walls(dice *random, int32_t largest) {
    const int32_t width = random_side(random, largest), height = random_side(random, largest);
    sample *ground = sample_create(width, height);
    if (chance(random, 60)) {
        sprinkle(random, ground, (int[]){0, 3, 10, 25, 35, 45}[roll(random, 6)], "#");
        return ground;
    }
    const int pitch = (int[]){2, 2, 3, 7}[roll(random, 4)];
    for (maze_point at = {0, 0}; at.y < height; at.y++)
        for (at.x = 0; at.x < width; at.x++)
            if (at.x % pitch == pitch - 1 || at.y % pitch == pitch - 1)
                *sample_cell(ground, at) = '#';
    carve_corridors(random, ground, pitch);
    sprinkle(random, ground, (int[]){0, 0, 2, 10}[roll(random, 4)], ".");
    return ground;
}

sample *sample_snake(int32_t length, int32_t lanes, bool upright) {
    const int32_t breadth = 2 * lanes - 1;
    sample *ground = upright ? sample_create(breadth, length) : sample_create(length, breadth);
    for (int32_t across = 1; across < breadth; across += 2) {
        const int32_t first = across % 4 == 3;
        for (int32_t along = first; along < first + length - 1; along++)
            *sample_cell(ground,
                         upright ? (maze_point){across, along} : (maze_point){along, across}) = '#';
    }
    return ground;
}

static bool enters_at(const maze_portal *portal, maze_point at) {
    return !memcmp(&portal->from, &at, sizeof at) ||
           (portal->two_way && !memcmp(&portal->to, &at, sizeof at));
}

/* Leaves out a portal that would share a forced entrance, or that there is no room for. */
void sample_add_portal(sample *ground, maze_portal portal) {
    if (ground->spec.portals.count == SAMPLE_PORTALS) return;
    for (size_t i = 0; i < ground->spec.portals.count; i++) {
        const maze_portal *other = &ground->portals[i];
        if ((portal.forced || other->forced) &&
            (enters_at(other, portal.from) || (portal.two_way && enters_at(other, portal.to))))
            return;
    }
    ground->portals[ground->spec.portals.count++] = portal;
}

static void add_portals(dice *random, sample *ground) {
    const int forced = 50 * roll(random, 3), two_way = 50 * roll(random, 3),
              dear = 50 * roll(random, 2);
    const bool are_whole = chance(random, 50);
    for (int count = 1 + roll(random, chance(random, 70) ? 5 : SAMPLE_PORTALS); count > 0;
         count--) {
        maze_portal portal = {.from = sample_open_point(random, ground)};
        const int known = (int)ground->spec.portals.count;
        portal.to = known && chance(random, 25) ? ground->portals[roll(random, known)].from
                                                : sample_open_point(random, ground);
        portal.cost = chance(random, dear) ? (double[]){0.001, 1, 2.5, 900}[roll(random, 4)] : 0;
        if (are_whole) portal.cost = (int)portal.cost;
        portal.two_way = chance(random, two_way);
        portal.forced = chance(random, forced);
        sample_add_portal(ground, portal);
    }
}

void sample_add_features(dice *random, sample *ground) {
    static const double COSTS[] = {0.01, 0.1, 0.25, 1.5, 2, 7.5, 10000, 1.001};
    if (chance(random, 55)) ground->spec.diagonal = roll(random, 4);
    if (chance(random, 15)) ground->legend['.'].cost = COSTS[roll(random, 8)];
    if (chance(random, 30)) {
        ground->legend['~'].cost = COSTS[roll(random, 8)];
        ground->legend[0xE9].cost = COSTS[roll(random, 8)];
        sprinkle(random, ground, 5 + roll(random, 60), "~\xE9");
    }
    if (chance(random, 20)) sprinkle(random, ground, 1 + roll(random, 20), "<>^v");
    if (chance(random, 40)) add_portals(random, ground);
    for (int count = chance(random, 25) ? 1 + roll(random, SAMPLE_BLOCKS) : 0; count > 0; count--)
        ground->blocks[ground->mover.block.count++] = sample_point(random, ground);
    if (chance(random, 12))
        ground->mover.size = 2 + roll(random, chance(random, 90) ? 4 : MAZE_MAX_SIZE - 1);
    ground->mover.has_diagonal = chance(random, 10);
    ground->mover.diagonal = roll(random, 4);
    if (chance(random, 40)) sample_add_shape(random, ground);
}

static void add_thin_walls(dice *random, sample *ground) {
    for (int symbol = 'a'; symbol <= 'd'; symbol++) {
        ground->legend[symbol] = ground->legend['.'];
        ground->legend[symbol].thin_walls = 2 << roll(random, 4);
        ground->legend[symbol].thin_walls |= 2 << roll(random, 4);
    }
    ground->legend['#'].thin_walls = 1 << MAZE_EAST; /* which means nothing */
    sprinkle(random, ground, (int[]){2, 10, 40}[roll(random, 3)], "abcd");
}

void sample_add_shape(dice *random, sample *ground) {
    maze_ground_spec *spec = &ground->spec;
    maze_mover *mover = &ground->mover;
    for (int floors = chance(random, 35) ? 2 + roll(random, 4) : 1; floors > 1 && !spec->floors;
         floors--)
        if (spec->grid.height % floors == 0) spec->floors = floors;
    const int32_t floor_height = spec->grid.height / (spec->floors ? spec->floors : 1);
    const int shape = roll(random, 4);
    if (shape < 2 && chance(random, shape ? 30 : 80)) add_thin_walls(random, ground);
    if (shape == 1)
        spec->wrap = (1 + roll(random, 3)) &
                     ((spec->grid.width >= 3) * MAZE_WRAP_X | (floor_height >= 3) * MAZE_WRAP_Y);
    if (shape == 2) {
        spec->layout = MAZE_ODD_R + roll(random, 4);
        spec->diagonal = mover->diagonal = MAZE_DIAGONAL_NEVER;
        for (const char *arrow = "<>^v"; *arrow; arrow++)
            ground->legend[(int)*arrow].heading = MAZE_ANY_WAY;
    }
    if (spec->wrap || spec->layout) mover->size = 0;
    if (shape < 3) return;
    if (mover->size < 2) mover->radius = (double[]){0, 0.5, 0.6, 0.9, 1.5, 2.2}[roll(random, 6)];
    if (chance(random, 50)) {
        mover->keep_away.distance = 1 + 1.5 * roll(random, 2);
        mover->keep_away.cost = (double[]){0.5, 1, 6, 6}[roll(random, 4)];
    }
    if (mover->radius > 0.5) sprinkle(random, ground, 85, ".");
}

maze_route_options sample_options(const sample *ground, maze_route_options wanted) {
    const maze_ground_spec *spec = &ground->spec;
    if (wanted.path == MAZE_PATH_SMOOTH && (spec->layout || spec->wrap))
        wanted.path = MAZE_PATH_CELLS;
    wanted.nearest &= !spec->layout && !spec->wrap && !spec->floors;
    wanted.fewest_turns &= !spec->layout;
    return wanted;
}

maze_workspace *workspace_for(int variant, const maze_workspace_options *options) {
    const kernels *sets[KERNEL_SET_LIMIT];
    const size_t count = kernels_supported(sets);
    maze_workspace *workspace = maze_workspace_create(options);
    if (workspace) workspace->kernels = sets[variant % count];
    return workspace;
}

maze_site site_create(maze_workspace *workspace, const sample *ground, bool indexed) {
    maze_ground *built;
    maze_index *index = NULL;
    ck_assert_int_eq(maze_ground_create(workspace, &ground->spec, &built), MAZE_OK);
    if (indexed) ck_assert_int_eq(maze_index_create(workspace, built, &index), MAZE_OK);
    return (maze_site){built, index, .mover = ground->mover};
}

void site_add_movers_index(maze_workspace *workspace, maze_site *site) {
    maze_index *index;
    ck_assert_int_eq(maze_index_create_for(workspace, site->ground, site->mover, &index), MAZE_OK);
    site->index = index;
}

void site_destroy(maze_site *site) {
    maze_index_destroy((maze_index *)site->index);
    maze_ground_destroy((maze_ground *)site->ground);
}
