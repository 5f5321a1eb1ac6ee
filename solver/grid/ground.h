/* The ground from inside. */
#pragma once

#include "solver/grid/box.h"
#include "solver/grid/diagonal.h"
#include "solver/grid/hexagons.h"
#include "solver/grid/portals.h"
#include "solver/grid/prices.h"

/* Differing costs are kept in thousandths, which a float holds exactly for any cost of three
 * decimals: sums then tie when they should. */
#define COST_SCALE 1000.0

/* Costs this close, relative to their size, count as equal. */
#define TIE 1e-11

/* A cost must beat the known one by this factor, so that rounding alone requeues nothing. */
#define IMPROVEMENT (1 + 0x1p-46)

/* Unlike fmin, one instruction. */
static inline double cheaper(double a, double b) {
    return a < b ? a : b;
}

typedef uint32_t key_set; /* a bit for each kind */

/* A cell with a key or a door. Each set holds one kind at most. */
typedef struct {
    maze_point at;
    key_set key, door;
} lock_cell;

typedef struct {
    lock_cell *items; /* row by row */
    size_t count;
    key_set keys, doors; /* the kinds that there are */
    key_set granted;     /* counts as held, whoever moves */
    const char **names;  /* by kind */
    unsigned kind_count;
} lock_list;

/* Cells are numbered row by row, with no padding. A plane is there only with its feature. */
struct maze_ground {
    arena memory;
    feature_set features;
    bitmap open;
    maze_diagonal diagonal;
    maze_layout layout;
    maze_wrap wrap;
    int32_t floor_height;
    bool is_roomy; /* it is not mostly corridors */
    /* For each straight direction, the cells that allow a step with that component. */
    bitmap allows[STRAIGHT_COUNT];
    bitmap thin_walls[AXIS_COUNT]; /* the cells with one on their east side, and their south side */
    /* For each cell, times `scale`. A margin of ground_margin() cells on either side can be read.
     */
    const float *costs;
    double scale;             /* a search's costs over the caller's */
    double cheapest, dearest; /* of the cells, times `scale` */
    price_summary prices;     /* read it through ground_prices */
    portal_graph portals;
    lock_list locks; /* doors count as open cells */
};

/* As maze_ground_create, for a ground that `lender` outlasts. A small one then allocates nothing.
 */
maze_status ground_create_in(arena *lender, maze_workspace *workspace, const maze_ground_spec *spec,
                             maze_ground **ground);

/* Makes a zeroed ground one of cells that cost 1, with no feature. It borrows the bitmap. */
void ground_begin(maze_ground *ground, bitmap open);

static inline maze_ground ground_of(bitmap open) {
    maze_ground ground = {0};
    ground_begin(&ground, open);
    return ground;
}

/* The same moves at a cost of 1, which the quickest searches need. It borrows from the ground. */
maze_ground ground_without_costs(const maze_ground *ground);

void ground_set_diagonal(maze_ground *ground, maze_diagonal rule);
maze_status ground_add_portals(maze_workspace *workspace, arena *memory, maze_ground *ground,
                               maze_portals portals);

/* Sets is_roomy again, after the walls or thin walls have changed. */
void ground_sample_room(maze_ground *ground);

/* Empty if no key or door of the ground has that name. */
key_set ground_kind_named(const maze_ground *ground, const char *name);

/* The cell's key and door; both sets are empty if it has neither. */
lock_cell ground_lock_at(const maze_ground *ground, maze_point at);

/* Room for a cost for each cell, between zeroed margins. */
float *ground_take_costs(arena *memory, const maze_ground *ground);

static inline bool ground_has(const maze_ground *ground, feature_set any) {
    return ground->features & any;
}

static inline bool ground_has_only(const maze_ground *ground, feature_set supported) {
    return !(ground->features & ~supported);
}

static inline uint32_t ground_cell_count(const maze_ground *ground) {
    return (uint32_t)ground->open.width * ground->open.height;
}

static inline size_t ground_margin(const maze_ground *ground) {
    return 2 * (size_t)ground->open.width + 8;
}

static inline box ground_box(const maze_ground *ground) {
    return (box){0, 0, ground->open.width, ground->open.height};
}

/* The floor that a row belongs to. */
static inline box ground_floor(const maze_ground *ground, int32_t y) {
    const int32_t top = ground_has(ground, FEATURE_FLOORS) ? y - y % ground->floor_height : 0;
    return (box){0, top, ground->open.width, top + ground->floor_height};
}

static inline uint32_t ground_cell(const maze_ground *ground, maze_point at) {
    return (uint32_t)at.y * ground->open.width + at.x;
}

static inline maze_point ground_point(const maze_ground *ground, uint32_t cell) {
    uint32_t width = ground->open.width;
    return (maze_point){cell % width, cell / width};
}

/* What a step adds to a cell's number. */
static inline int32_t ground_offset(const maze_ground *ground, unsigned dir) {
    return STEP_Y[dir] * ground->open.width + STEP_X[dir];
}

/* Where one of the cell's moves leads. */
static inline maze_point ground_step(const maze_ground *ground, maze_point from, unsigned dir) {
    maze_point to = point_step(from, dir);
    if (!ground->wrap) return to;
    const box floor = ground_floor(ground, from.y);
    to.x += ((to.x < 0) - (to.x >= floor.right)) * floor.right;
    to.y += ((to.y < floor.top) - (to.y >= floor.bottom)) * ground->floor_height;
    return to;
}

static inline uint32_t ground_neighbour(const maze_ground *ground, uint32_t cell, unsigned dir) {
    return ground->wrap ? ground_cell(ground, ground_step(ground, ground_point(ground, cell), dir))
                        : cell + ground_offset(ground, dir);
}

/* Whether a step from the cell may cross a seam. */
static inline bool ground_is_on_seam(const maze_ground *ground, maze_point at) {
    const box floor = ground_floor(ground, at.y);
    return (ground->wrap & MAZE_WRAP_X && (at.x == 0 || at.x + 1 == floor.right)) ||
           (ground->wrap & MAZE_WRAP_Y && (at.y == floor.top || at.y + 1 == floor.bottom));
}

/* How many of the directions, from the first, its moves may have. */
static inline unsigned ground_direction_count(const maze_ground *ground) {
    return ground_has(ground, FEATURE_DIAGONALS | FEATURE_HEXAGONS) ? DIRECTION_COUNT
                                                                    : STRAIGHT_COUNT;
}

static inline double ground_step_length(const maze_ground *ground, unsigned dir) {
    return dir < STRAIGHT_COUNT || ground->layout ? 1 : ROOT_TWO;
}

static inline bool ground_is_open(const maze_ground *ground, maze_point at) {
    return bitmap_get(&ground->open, at);
}

static inline double ground_cost(const maze_ground *ground, uint32_t cell) {
    return ground->costs ? ground->costs[cell] : ground->cheapest;
}

/* A mover may have costs of its own, of which only the bounds are known. */
static inline price_summary ground_prices(const maze_ground *ground) {
    return ground->costs && ground->costs == ground->prices.costs
               ? ground->prices
               : (price_summary){.base = ground->cheapest, ground->cheapest, !ground->costs};
}

static inline double ground_step_cost(const maze_ground *ground, uint32_t entered, unsigned dir) {
    return ground_step_length(ground, dir) * ground_cost(ground, entered);
}
