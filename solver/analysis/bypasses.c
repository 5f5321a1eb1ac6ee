/* A shortest way never touches itself, so whatever leads round one of its cells is a region of the
 * ground that is left without it. */
#include "solver/analysis/bypasses.h"

#include "solver/analysis/labelling.h"
#include "solver/engine/engine.h"

/* The cells of the way between these two, by their indexes, can be passed by. */
typedef struct {
    uint32_t leaves, rejoins;
} bypass;

typedef struct {
    maze_workspace *workspace;
    const maze_ground *ground;
    maze_points way;
    bitmap on_way;
    maze_ground rest; /* without the way */
    labelling regions;
    uint32_t *first_touches;  /* for each region, one more than an index of the way; or 0 */
    LIST_OF(bypass) bypasses; /* in order, and apart */
} bypass_finder;

static maze_status label_rest(bypass_finder *self) {
    arena *memory = &self->workspace->scratch;
    const bitmap open = self->ground->open;
    self->rest = *self->ground;
    if (!bitmap_create(memory, open.width, open.height, &self->on_way) ||
        !bitmap_copy(memory, &open, &self->rest.open))
        return MAZE_NO_MEMORY;
    const bitmap on_way = self->on_way;
    for (size_t i = 0; i < self->way.count; i++) bitmap_put(&on_way, self->way.items[i], true);
    for (size_t word = 0; word < open.height * (open.row_words + 1); word++)
        self->rest.open.words[word] &= ~on_way.words[word];
    MAZE_TRY(labelling_create(self->workspace, memory, memory, &self->rest, &self->regions));
    self->first_touches =
        scratch_take_zeroed(self->workspace, self->regions.count, sizeof *self->first_touches);
    return self->first_touches ? MAZE_OK : MAZE_NO_MEMORY;
}

/* The way's cell `index` touches the region that holds `beside`. */
static maze_status touch(bypass_finder *self, uint32_t index, maze_point beside) {
    uint32_t *first =
        &self->first_touches[self->regions.labels[labelling_run_at(&self->regions, beside)]];
    if (!*first) *first = index + 1;
    bypass found = {*first - 1, index};
    while (self->bypasses.count &&
           self->bypasses.items[self->bypasses.count - 1].rejoins > found.leaves) {
        const bypass overlapped = self->bypasses.items[--self->bypasses.count];
        if (overlapped.leaves < found.leaves) found.leaves = overlapped.leaves;
    }
    return found.leaves + 1 >= found.rejoins ||
                   LIST_PUSH(&self->workspace->scratch, &self->bypasses, found)
               ? MAZE_OK
               : MAZE_NO_MEMORY;
}

static maze_status find_bypasses(bypass_finder *self, maze_points goals) {
    graph edges;
    MAZE_TRY(graph_create(self->workspace, self->ground, FORWARD, &edges));
    const maze_points way = self->way;
    for (uint32_t i = 0; i < way.count; i++) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_CELLS, i));
        unsigned dirs = edges.moves[ground_cell(self->ground, way.items[i])];
        const unsigned but_one = dirs & (dirs - 1);
        if (i && i + 1 < way.count && !(but_one & (but_one - 1))) continue; /* a corridor */
        for (; dirs; dirs &= dirs - 1) {
            const maze_point beside = point_step(way.items[i], __builtin_ctz(dirs));
            if (ground_is_open(&self->rest, beside)) MAZE_TRY(touch(self, i, beside));
        }
    }
    /* Any other goal is as good as the way's end. */
    for (size_t i = 0; i < goals.count; i++)
        if (ground_is_open(&self->rest, goals.items[i]))
            MAZE_TRY(touch(self, way.count, goals.items[i]));
    return MAZE_OK;
}

static maze_status mark_unavoidable(bypass_finder *self, maze_points goals, const bitmap *found) {
    MAZE_TRY(label_rest(self));
    MAZE_TRY(find_bypasses(self, goals));
    for (size_t i = 0; i < self->bypasses.count; i++) {
        const bypass round = self->bypasses.items[i];
        for (uint32_t index = round.leaves + 1; index < round.rejoins; index++)
            bitmap_put(&self->on_way, self->way.items[index], false);
    }
    for (size_t word = 0; word < found->height * (found->row_words + 1); word++)
        found->words[word] |= self->on_way.words[word];
    return MAZE_OK;
}

static maze_status find_way(engine *searches, maze_point start, maze_points goals,
                            path_buffer *way) {
    path_clear(way);
    if (!goals.count || !ground_is_open(&searches->mover.ground, start)) return MAZE_OK;
    search_result found;
    MAZE_TRY(engine_route(searches, &(route_query){start, goals, .path = way}, &found));
    return path_follow(&searches->planes.workspace->scratch, way, found.corners) ? MAZE_OK
                                                                                 : MAZE_NO_MEMORY;
}

maze_status bypasses_find(maze_workspace *workspace, const maze_ground *ground, maze_points starts,
                          maze_points goals, const bitmap *found, bool *is_cut_off,
                          uint64_t *visited) {
    const maze_ground level = ground_without_costs(ground);
    engine searches;
    MAZE_TRY(engine_init(&searches, workspace, &(maze_site){.ground = &level}));
    point_list open_goals = {0};
    for (size_t i = 0; i < goals.count; i++)
        if (ground_is_open(ground, goals.items[i]) &&
            !LIST_PUSH(&workspace->scratch, &open_goals, goals.items[i]))
            return MAZE_NO_MEMORY;
    goals = (maze_points){open_goals.items, open_goals.count};
    path_buffer way = {0};
    for (size_t i = 0; i < starts.count; i++) {
        MAZE_TRY(find_way(&searches, starts.items[i], goals, &way));
        bypass_finder beside = {workspace, &level, .way = {way.points.items, way.points.count}};
        is_cut_off[i] = !way.points.count;
        if (way.points.count) MAZE_TRY(mark_unavoidable(&beside, goals, found));
    }
    *visited = searches.planes.visited;
    return MAZE_OK;
}
