/* A breadth-first search back from each goal, or a sweep for many, packed into as few bits as will
 * do. */
#include "solver/fleet/distance_table.h"

#include "solver/engine/engine.h"
#include "solver/fleet/sort.h"
#include "solver/fleet/sweep.h"
#include "solver/team.h"

#include <string.h>

enum {
    VERTICES_WORTH_A_THREAD = 1 << 14,
    MOST_VERTICES_SWEPT = 1 << 21, /* a sweep takes 69 bytes for each */
    FEWEST_LANES = 12,             /* for which a sweep pays */
    MOST_VERTICES_PER_GOAL = 256,  /* of goals that lie close enough to be swept together */
    FEWEST_VERTICES_FLOODED = 1 << 13,
    WORD_BITS = 32,
};

static const distance_table NARROWEST = {.log_bits = 1, .mask = 3, .dead_code = NO_WAY};

typedef struct {
    const roadmap *map;
    const uint32_t *starts, *goals;
    const uint64_t *by_place; /* the movers, with those of nearby goals together */
    distance_table *tables;
    const maze_ground *flooded; /* unless NULL, the engine searches this and not the roadmap */
    bool may_sweep;
} table_job;

/* One thread's state. */
typedef struct {
    maze_workspace *workspace;
    const table_job *job;
    uint32_t *distances, *queue, reached; /* of its latest search */
    sweep together;
    engine *searches;
    uint64_t visited;
} filler;

/* No branch depends on the walls: where a vertex has fewer than four edges, it stands in itself. */
static maze_status search_back(filler *self, uint32_t goal) {
    const roadmap *map = self->job->map;
    const uint32_t *first = map->in.first, *from = map->in.to;
    uint32_t *restrict distances = self->distances, *restrict queue = self->queue;
    memset(distances, 0xFF, (map->vertex_count + WORD_BITS) * sizeof *distances);
    size_t tail = 1;
    queue[0] = goal;
    distances[goal] = 0;
    for (size_t head = 0; head < tail; head++) {
        const uint32_t vertex = queue[head], next = distances[vertex] + 1;
        const size_t end = first[vertex + 1];
        size_t edge = first[vertex];
        do {
            for (int i = 0; i < EDGE_MARGIN; i++, edge++) {
                const uint32_t other = vertex ^ ((from[edge] ^ vertex) & -(uint32_t)(edge < end));
                const uint32_t known = distances[other];
                distances[other] = known < next ? known : next;
                queue[tail] = other;
                tail += known == NO_WAY;
            }
        } while (edge < end);
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_CELLS, head));
    }
    self->reached = tail;
    self->visited += tail;
    return workspace_poll(self->workspace);
}

static maze_status flood_back(filler *self, uint32_t goal) {
    const roadmap *map = self->job->map;
    if (!self->searches) {
        self->searches = scratch_take(self->workspace, 1, sizeof *self->searches);
        if (!self->searches) return MAZE_NO_MEMORY;
        MAZE_TRY(engine_init(self->searches, self->workspace,
                             &(maze_site){.ground = self->job->flooded}));
    }
    search_planes *planes = &self->searches->planes;
    const maze_point root = roadmap_point(map, goal);
    MAZE_TRY(engine_one_to_many(
        self->searches, (one_to_many){.roots = {&root, 1}, .limit = INFINITY, .is_dense = true}));
    MAZE_TRY(planes_ready_everywhere(planes));
    const double *costs = planes->costs;
    uint32_t *restrict distances = self->distances;
    for (uint32_t vertex = 0; vertex < map->vertex_count; vertex++) {
        const double cost = costs[map->cell_of[vertex]];
        distances[vertex] = (uint32_t)(int64_t)(cost < NO_WAY ? cost : NO_WAY);
    }
    memset(distances + map->vertex_count, 0xFF, WORD_BITS * sizeof *distances);
    self->visited += planes->visited;
    planes->visited = 0;
    return workspace_poll(self->workspace);
}

static distance_table choose_width(const roadmap *map, const uint32_t *distances,
                                   uint32_t farthest) {
    uint32_t highest_code = 2;
    bool has_dead_end = false;
    for (uint32_t from = 0; !map->is_two_way && from < map->vertex_count; from++) {
        if (distances[from] == NO_WAY) continue;
        for (const uint32_t *to = edges_begin(&map->out, from); to < edges_end(&map->out, from);
             to++) {
            has_dead_end |= distances[*to] == NO_WAY;
            const uint32_t code = distances[*to] + 1 - distances[from];
            if (code > highest_code) highest_code = code;
        }
    }
    if (has_dead_end) highest_code = farthest + 2; /* whole distances, and a code to spare */
    distance_table table = NARROWEST;
    while (table.mask < highest_code) table.mask |= table.mask << (1 << table.log_bits++);
    table.dead_code = has_dead_end ? table.mask : NO_WAY;
    return table;
}

static size_t word_count(const roadmap *map, const distance_table *table) {
    return ((size_t)map->vertex_count << table->log_bits) / WORD_BITS + 1;
}

SPECIALIZED void pack(const uint32_t *distances, uint32_t log_bits, uint32_t mask, uint32_t *words,
                      size_t count) {
    for (size_t word = 0; word < count; word++) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < (uint32_t)WORD_BITS >> log_bits; i++)
            bits |= (*distances++ & mask) << (i << log_bits);
        words[word] = bits;
    }
}

static maze_status fill_one(filler *self, uint32_t mover) {
    const table_job *job = self->job;
    MAZE_TRY((job->flooded ? flood_back : search_back)(self, job->goals[mover]));
    const uint32_t *distances = self->distances;
    distance_table table =
        job->flooded ? NARROWEST
                     : choose_width(job->map, distances, distances[self->queue[self->reached - 1]]);
    const size_t count = word_count(job->map, &table);
    uint32_t *words = result_take(self->workspace, count, sizeof *words);
    if (!words) return MAZE_NO_MEMORY;
    if (table.log_bits == NARROWEST.log_bits)
        pack(distances, NARROWEST.log_bits, NARROWEST.mask, words, count);
    else
        pack(distances, table.log_bits, table.mask, words, count);
    table.words = words;
    table.from_start = distances[job->starts[mover]];
    job->tables[mover] = table;
    return MAZE_OK;
}

/* The movers are the low halves of their keys. */
static maze_status fill_together(filler *self, const uint64_t *movers, unsigned count,
                                 bool *filled) {
    const table_job *job = self->job;
    uint32_t goals[SWEEP_LANES], *words[SWEEP_LANES];
    for (unsigned lane = 0; lane < SWEEP_LANES; lane++)
        goals[lane] = job->goals[(uint32_t)movers[lane % count]];
    if (!self->together.map) MAZE_TRY(sweep_create(self->workspace, job->map, &self->together));
    MAZE_TRY(search_back(self, goals[count / 2]));
    MAZE_TRY(
        sweep_run(self->workspace, &self->together, self->queue, self->reached, goals, filled));
    if (!*filled) return MAZE_OK;
    for (unsigned lane = 0; lane < count; lane++) {
        const uint32_t mover = (uint32_t)movers[lane];
        distance_table *table = &job->tables[mover];
        *table = NARROWEST;
        table->words = words[lane] =
            result_take(self->workspace, word_count(job->map, table), sizeof **words);
        if (!table->words) return MAZE_NO_MEMORY;
        table->from_start = sweep_distance(&self->together, job->starts[mover], lane);
    }
    sweep_pack(&self->together, words, count);
    return MAZE_OK;
}

static maze_status fill_tables(maze_workspace *workspace, team_tasks *tasks, void *context,
                               uint64_t *visited) {
    const table_job *job = context;
    const size_t padded = job->map->vertex_count + WORD_BITS;
    filler self = {.workspace = workspace, .job = job};
    self.distances = scratch_take(workspace, padded, sizeof *self.distances);
    self.queue = scratch_take(workspace, padded, sizeof *self.queue);
    if (!self.distances || !self.queue) return MAZE_NO_MEMORY;
    for (size_t first, end; team_claim(tasks, &first, &end);) {
        for (unsigned count; (count = lesser(end - first, SWEEP_LANES)); first += count) {
            bool filled = false;
            if (job->may_sweep && count >= FEWEST_LANES)
                MAZE_TRY(fill_together(&self, job->by_place + first, count, &filled));
            for (unsigned i = 0; !filled && i < count; i++)
                MAZE_TRY(fill_one(&self, (uint32_t)job->by_place[first + i]));
        }
    }
    *visited += self.visited;
    return MAZE_OK;
}

/* The place of a point on a Hilbert curve, along which near places are near points. */
static uint32_t hilbert_place(uint32_t x, uint32_t y) {
    uint32_t place = 0;
    for (uint32_t side = 1 << 15; side; side /= 2) {
        const bool right = x & side, down = y & side;
        place += side * side * (3 * right ^ down);
        if (down) continue;
        const uint32_t old_x = x;
        x = right ? ~y : y;
        y = right ? ~old_x : old_x;
    }
    return place;
}

/* The engine takes open ground by the tile, but counts no tick for a portal. */
static bool is_worth_flooding(const roadmap *map, uint32_t goal_count) {
    const maze_ground *ground = map->ground;
    return ground_has_only(ground, FEATURE_COSTS | FEATURE_THIN_WALLS | FEATURE_HEXAGONS) &&
           ground->is_roomy && map->vertex_count >= FEWEST_VERTICES_FLOODED &&
           map->vertex_count / MOST_VERTICES_PER_GOAL > goal_count;
}

maze_status distance_tables_fill(maze_workspace *workspace, const roadmap *map,
                                 const uint32_t *starts, const uint32_t *goals, uint32_t count,
                                 distance_table *tables, uint64_t *visited) {
    uint64_t *by_place = scratch_take(workspace, count, sizeof *by_place);
    /* A team hands back its memory as results, and the tables are none of the caller's. */
    maze_workspace *own = by_place ? maze_workspace_create(&workspace->options) : NULL;
    if (!own) return MAZE_NO_MEMORY;
    for (uint32_t mover = 0; mover < count; mover++) {
        const maze_point goal = roadmap_point(map, goals[mover]);
        by_place[mover] = (uint64_t)hilbert_place(goal.x, goal.y) << 32 | mover;
    }
    sort_keys(by_place, count);
    const maze_ground level = ground_without_costs(map->ground);
    const bool floods = is_worth_flooding(map, count);
    table_job job = {map,
                     starts,
                     goals,
                     by_place,
                     tables,
                     floods ? &level : NULL,
                     !floods && map->is_two_way && map->vertex_count <= MOST_VERTICES_SWEPT};
    const size_t grain = (job.may_sweep ? SWEEP_LANES : 1) *
                         (1 + VERTICES_WORTH_A_THREAD / (size_t)map->vertex_count);
    const maze_status status = team_run(own, count, grain, fill_tables, &job, visited);
    arena_adopt(&workspace->scratch, &own->results);
    maze_workspace_destroy(own);
    return status;
}
