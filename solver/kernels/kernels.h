/* The inner loops. This folder is compiled once for each instruction set, from the same source. */
#pragma once

#include "solver/grid/bitmap.h"
#include "solver/grid/box.h"
#include "solver/grid/directions.h"

/* Each belongs to the module that drives its kernels. */
struct bfs_cells;
struct shortcut_search;
struct detour_search;
struct dial_search;
struct fan_extent;
struct fan_target;
struct grid_space;
struct jump;
struct jump_grid;
struct labelling;
struct maze_ground;
struct search_planes;
struct slack_search;
struct small_flood;
struct symbol_scan;
struct tile_planes;
struct tile_step;

/* Scans on until a word has uncommon cells, or the grid ends. */
typedef void scan_symbols_kernel(struct symbol_scan *scan);

/* Writes each cell's set of directions that a search may step by. `area` is of whole bitmap words.
 */
typedef void list_moves_kernel(const struct maze_ground *ground, search_sense sense, box area,
                               uint8_t *moves);

/* Sets the bits of the cells that the search has marked from its start. */
typedef void gather_marks_kernel(const struct search_planes *planes, const bitmap *reached);

/* Adds up the chosen cells, which all hold digits. */
typedef uint64_t sum_digits_kernel(const bitmap *chosen, maze_rows grid);

/* From the open cells to the plane of unseen ones, and back to those seen. */
typedef void cut_tiles_kernel(const struct tile_planes *planes, const bitmap *open);
typedef void gather_tiles_kernel(const struct tile_planes *planes, const bitmap *open,
                                 const bitmap *seen);
typedef uint64_t count_seen_kernel(const struct tile_planes *planes, const bitmap *open);

/* Fills the planes of moves. */
typedef void cut_moves_kernel(const struct tile_planes *planes, const struct maze_ground *ground);

/* The list of hits must have room for every active tile. */
typedef void step_tiles_kernel(struct tile_planes *planes, const struct tile_step *step);

/* Gives each cell in the row of tiles at `top` the cost of its level, or INFINITY. */
typedef void price_levels_kernel(const struct tile_planes *planes, const struct maze_ground *ground,
                                 int32_t top, double *costs);

/* Turns each cell's moves into the direction of a cheaper neighbour; wrongly, on a seam. */
typedef void mark_descents_kernel(const struct maze_ground *ground, const double *costs,
                                  uint8_t *marks);

/* Takes up to `budget` entries off the BFS's queue. Stops before one that is past `last_level`,
 * or that meets a portal cell or the other side. */
typedef void step_cells_kernel(struct bfs_cells *search, size_t budget, uint64_t last_level);

/* Takes about `budget` entries off the detour search's stack. Stops early, and returns the mark for
 * the goal, when it steps onto it; otherwise 0. */
typedef uint8_t detour_kernel(struct detour_search *search, size_t budget, size_t batch);

/* Sets each cell's countdown from its cost, in the row of tiles that starts at `top`. */
typedef void cut_countdowns_kernel(const struct dial_search *search, int32_t top);
typedef void count_down_kernel(struct dial_search *search, uint32_t level);

/* Floods from one cell to another, and returns that one's level, or 0 if there is no way. */
typedef size_t flood_small_kernel(const bitmap *open, maze_point from, maze_point to,
                                  struct small_flood *flood);

/* Finds layer after layer. False if the goal is in none that there is room for. */
typedef bool spread_layers_kernel(struct slack_search *search);

typedef void clear_costs_kernel(double *costs, size_t width, box area);

/* Relaxes the steps out of at most EXPAND_BATCH cells, at `costs` or, if that is NULL, their own.
 */
typedef maze_status relax_kernel(struct grid_space *grid, const uint32_t *cells,
                                 const double *costs, size_t count);

/* Lists the shortcuts that contracting the node takes. A thorough search finds fewer. */
typedef void find_shortcuts_kernel(struct shortcut_search *search, uint32_t node, bool is_thorough);

/* Lists and counts the jump points that a shortest way may visit next after `from`. With `skips` it
 * trusts the grid's idle cells. */
typedef size_t scan_fan_kernel(const struct jump_grid *grid, const struct jump *from, bool skips,
                               struct jump *found, struct fan_extent *extent);

/* Fills in a target from its cell. */
typedef void aim_fans_kernel(const struct jump_grid *grid, struct fan_target *target);

/* Fills the grid's clear planes of idle cells. `columns` is two zeroed rows of words. */
typedef maze_status mark_idle_kernel(const maze_workspace *workspace, const struct jump_grid *grid,
                                     uint64_t *columns);

/* The passes of run labelling, in order; see labelling.h. */
typedef void find_runs_kernel(struct labelling *runs);
typedef void join_runs_kernel(struct labelling *runs, int32_t top, int32_t bottom);
typedef void number_runs_kernel(struct labelling *runs, uint32_t *sizes);

/* The size of the region at each point. */
typedef void size_points_kernel(const struct labelling *runs, maze_points points, uint32_t *sizes);

/* clang-format off */
#define EACH_KERNEL(DO) \
    DO(scan_symbols) DO(list_moves) DO(gather_marks) DO(sum_digits) \
    DO(cut_tiles) DO(cut_moves) DO(gather_tiles) DO(count_seen) DO(step_tiles) DO(mark_descents) \
    DO(price_levels) \
    DO(step_cells) DO(detour) DO(clear_costs) DO(relax) \
    DO(cut_countdowns) DO(count_down) DO(flood_small) DO(spread_layers) DO(find_shortcuts) \
    DO(scan_fan) DO(aim_fans) DO(mark_idle) \
    DO(find_runs) DO(join_runs) DO(number_runs) DO(size_points)
/* clang-format on */

#define KERNEL_MEMBER(name) name##_kernel *name; /* NOLINT(bugprone-macro-parentheses) */

typedef struct kernels {
    EACH_KERNEL(KERNEL_MEMBER)
} kernels;

enum { KERNEL_SET_LIMIT = 3 };

/* Lists the builds that this CPU runs, from the portable one to the fastest. */
size_t kernels_supported(const kernels *sets[KERNEL_SET_LIMIT]);
