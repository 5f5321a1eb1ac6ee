/* The four classic problems. Moves are one step up, down, left or right, at cost 1.
 * Rows hold the problem's alphabet alone: any other byte is MAZE_UNKNOWN_SYMBOL. */
#ifndef MAZE_PROBLEMS_H
#define MAZE_PROBLEMS_H

#include <maze/ground.h>

/* The alphabets, worded to follow "Use " in a message. */
#define MAZE_CORN_ALPHABET                                                                         \
    "'#' for corn, '.' for grass, '@' for the start, '=' for an exit and capital letters for "     \
    "slides"
#define MAZE_PORTAL_ALPHABET "'.' for open ground and '*' for an obstacle"
#define MAZE_DUEL_ALPHABET                                                                         \
    "'T' for a tree, 'S' for the start, 'E' for the exit and a digit for open ground with that "   \
    "many rivals"
#define MAZE_BINARY_ALPHABET "'0' and '1'"

/* A capital that appears twice is a forced slide, and the nearest exit wins. */
MAZE_API maze_status maze_corn_solve(maze_workspace *workspace, maze_rows grid, maze_path_form path,
                                     maze_route *route);

typedef struct {
    maze_rows grid;
    maze_portals portals; /* only `from` and `to` are read: each is free, forced and one-way */
    maze_point start, goal;
    maze_path_form path;
} maze_portal_problem;

MAZE_API maze_status maze_portal_solve(maze_workspace *workspace,
                                       const maze_portal_problem *problem, maze_route *route);

typedef struct {
    maze_rows grid;
    maze_path_form path;
    bool explain; /* list the rivals */
} maze_duel_problem;

typedef struct {
    maze_point at;
    uint32_t count;
    uint32_t distance; /* to the exit */
} maze_rival;

typedef struct {
    maze_route route;
    uint64_t duels;           /* rivals no further from the exit than the start is; 0 with no way */
    const maze_rival *rivals; /* row by row */
    size_t rival_count;
} maze_duel_answer;

MAZE_API maze_status maze_duel_solve(maze_workspace *workspace, const maze_duel_problem *problem,
                                     maze_duel_answer *answer);

/* A move goes from a '0' to a '1', or back. */
typedef struct {
    maze_rows grid;
    maze_points queries;
    bool with_labels; /* number every cell's region, row by row */
    bool with_route;  /* also search from start to goal */
    maze_point start, goal;
    maze_path_form path;
} maze_binary_problem;

typedef struct {
    const uint32_t *sizes; /* for each query, the cells it can reach, itself included */
    const uint32_t *labels;
    maze_route route;
    uint64_t visited;
} maze_binary_answer;

MAZE_API maze_status maze_binary_solve(maze_workspace *workspace,
                                       const maze_binary_problem *problem,
                                       maze_binary_answer *answer);

#endif
