/* Preprocessing that makes routes and matrices on one ground much faster. */
#ifndef MAZE_INDEX_H
#define MAZE_INDEX_H

#include <maze/ground.h>

/* Never changes once built. Queries use it where it applies and search the ground where it does
 * not, so distances are the same with it and without. */
typedef struct maze_index maze_index;

/* May take seconds, and heeds should_stop. The index takes its memory from the workspace's
 * allocator and borrows the ground, which must outlive it. */
MAZE_API maze_status maze_index_create(maze_workspace *workspace, const maze_ground *ground,
                                       maze_index **index);
MAZE_API void maze_index_destroy(maze_index *index);

/* Where a query runs. */
typedef struct {
    const maze_ground *ground;
    const maze_index *index; /* of that ground, or NULL */
    maze_mover mover;
} maze_site;

#endif
