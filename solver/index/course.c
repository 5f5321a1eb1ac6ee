/* Unfolds courses into the corners of a way. */
#include "solver/index/course.h"

enum { STANDING = 0 };

bool tracer_start(tracer *way, maze_point start) {
    way->corners.count = way->pending.count = 0;
    way->heading = STANDING;
    return LIST_PUSH(way->memory, &way->corners, start);
}

static int sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* A leg that keeps the heading moves the last corner; one that turns adds another. */
static inline bool go_to(tracer *way, maze_point to) {
    if (!LIST_RESERVE(way->memory, &way->corners, 1)) return false;
    maze_point from = way->corners.items[way->corners.count - 1];
    int heading = 3 * sign(to.y - from.y) + sign(to.x - from.x);
    if (heading == STANDING) return true;
    way->corners.count += heading != way->heading;
    way->corners.items[way->corners.count - 1] = to;
    way->heading = heading;
    return true;
}

static course half_of(const tracer *way, course whole, unsigned which) {
    unsigned backwards = whole & 1;
    return way->forks[whole / 2].halves[which ^ backwards] ^ backwards;
}

bool tracer_follow(tracer *way, course path, maze_point end) {
    for (;;) {
        for (; path / 2 != STRAIGHT_COURSE; path = half_of(way, path, 0))
            if (!LIST_PUSH(way->memory, &way->pending, path)) return false;
        if (!way->pending.count) return go_to(way, end);
        path = way->pending.items[--way->pending.count];
        const course_fork *fork = &way->forks[path / 2];
        if (!go_to(way, (maze_point){fork->middle_x, fork->middle_y})) return false;
        path = half_of(way, path, 1);
    }
}
