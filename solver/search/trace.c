/* Follows a finished search's paths back. */
#include "solver/search/trace.h"

#include "solver/search/stretch.h"

enum { WINDING_STEPS = 32, UNKEPT_STEPS = 256, STEPS_PER_POLL = 1 << 18 };

/* A walk back over cells, which writes each cell that it comes to. */
typedef struct {
    const uint8_t *marks;
    const maze_ground *wrapped; /* NULL unless the ground has seams */
    portal_graph portals;
    ptrdiff_t offsets[DIRECTION_COUNT], cell;
    maze_point at, *next;
    size_t mark;
} tracer;

/* Stands in for a portal cell's mark, and ends a walk as a root does. */
enum { ON_PORTAL = VIA_LINK | MARK_ROOT };

static inline void step_back(tracer *walk, size_t dir) {
    if (__builtin_expect(walk->wrapped != NULL, 0)) {
        walk->at = ground_step(walk->wrapped, walk->at, dir);
        walk->cell = ground_cell(walk->wrapped, walk->at);
    } else {
        walk->at = point_step(walk->at, dir);
        walk->cell += walk->offsets[dir];
    }
    *walk->next++ = walk->at;
    walk->mark = portals_have(&walk->portals, walk->cell) ? ON_PORTAL : walk->marks[walk->cell];
}

/* Each step waits for its mark, but a straight stretch is measured first. Returns its length. */
static inline size_t run_straight(const search_planes *planes, tracer *walk, size_t room) {
    const size_t dir = walk->mark & MARK_DIRECTION;
    const ptrdiff_t offset = walk->offsets[dir], next = walk->cell + offset;
    if (walk->wrapped) return 0;
    size_t count = stretch_measure(planes, next, offset, walk->mark, room);
    count = stretch_before_portal(&walk->portals, next, offset, count);
    walk->at = path_write_line(walk->next, walk->at, (maze_point){STEP_X[dir], STEP_Y[dir]}, count);
    walk->next += count;
    walk->cell += (ptrdiff_t)count * offset;
    return count;
}

/* Walks into `points`, up to a root, a portal cell or `room` cells; returns their count. */
static size_t trace_steps(const search_planes *planes, search_sense sense, uint32_t *via,
                          maze_point *at, maze_point *restrict points, size_t room) {
    const maze_ground *ground = planes->ground;
    tracer walk = {.marks = planes->marks,
                   .wrapped = ground->wrap ? ground : NULL,
                   .portals = ground->portals,
                   .cell = ground_cell(ground, *at),
                   .at = *at,
                   .next = points,
                   .mark = *via};
    for (unsigned dir = 0; dir < DIRECTION_COUNT; dir++)
        walk.offsets[dir] = ground_offset(ground, dir);
    const maze_point *end = points + room;
    while (!(walk.mark & MARK_ROOT) && walk.next < end) {
        const bool was_long = run_straight(planes, &walk, end - walk.next) > WINDING_STEPS / 4;
        const ptrdiff_t winding = was_long ? 1 : WINDING_STEPS;
        const maze_point *pause = end - walk.next > winding ? walk.next + winding : end;
        while (!(walk.mark & MARK_ROOT) && walk.next < pause)
            step_back(&walk, walk.mark & MARK_DIRECTION);
    }
    *via = walk.mark == ON_PORTAL ? planes_via(planes, graph_departure(ground, walk.cell, sense))
                                  : walk.mark;
    *at = walk.at;
    return walk.next - points;
}

static maze_status append_steps(const search_planes *planes, search_sense sense, uint32_t *via,
                                maze_point *at, path_buffer *path) {
    if (!LIST_RESERVE(&planes->workspace->scratch, &path->points, 1)) return MAZE_NO_MEMORY;
    const size_t room = path->points.capacity - path->points.count;
    const size_t count =
        trace_steps(planes, sense, via, at, path->points.items + path->points.count,
                    room < STEPS_PER_POLL ? room : STEPS_PER_POLL);
    path->points.count += count;
    return count == STEPS_PER_POLL ? workspace_poll(planes->workspace) : MAZE_OK;
}

maze_status trace_to_root(const search_planes *planes, search_sense sense, uint32_t via,
                          maze_point *at, path_buffer *path) {
    for (size_t stretch = 0; via >= VIA_LINK || !(via & MARK_ROOT); stretch++) {
        MAZE_TRY(workspace_poll_every(planes->workspace, STEPS_PER_POLL / UNKEPT_STEPS, stretch));
        const port_link *link = link_of_via(planes->ground, sense, via);
        if (link) {
            *at = graph_point(planes->ground, link->from);
            via = planes_via(planes, link->from);
            if (path && link->is_jump && !path_extend(&planes->workspace->scratch, path, *at, true))
                return MAZE_NO_MEMORY;
        } else if (path) {
            MAZE_TRY(append_steps(planes, sense, &via, at, path));
        } else {
            maze_point unkept[UNKEPT_STEPS];
            trace_steps(planes, sense, &via, at, unkept, UNKEPT_STEPS);
        }
    }
    return MAZE_OK;
}

maze_status trace_path_to(const search_planes *planes, maze_point at, uint32_t via,
                          path_buffer *path) {
    if (!path) return MAZE_OK;
    if (!path_begin(&planes->workspace->scratch, path, at)) return MAZE_NO_MEMORY;
    MAZE_TRY(trace_to_root(planes, FORWARD, via, &at, path));
    path_reverse(path);
    return MAZE_OK;
}
