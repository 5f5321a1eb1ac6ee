/* Bellman and Ford's relaxation, on vectors of the width that every CPU has. */
#include "solver/fleet/sweep.h"

#include <string.h>

enum { FAR = INT16_MAX - 1, MOST_RELAXATIONS_PER_VERTEX = 24, LOOKS_PER_RELAXATION = 16 };

maze_status sweep_create(maze_workspace *workspace, const roadmap *map, sweep *self) {
    *self = (sweep){.map = map};
    self->place = scratch_take(workspace, map->vertex_count, sizeof *self->place);
    self->distances = scratch_take(workspace, map->vertex_count, sizeof *self->distances);
    self->is_stale = scratch_take(workspace, map->vertex_count, 1);
    return self->place && self->distances && self->is_stale ? MAZE_OK : MAZE_NO_MEMORY;
}

static inline void mark_neighbours(const sweep *self, uint32_t vertex) {
    const uint32_t *end = edges_end(&self->map->out, vertex), *place = self->place;
    uint8_t *is_stale = self->is_stale;
    for (const uint32_t *to = edges_begin(&self->map->out, vertex); to < end; to++)
        is_stale[place[*to]] = true;
}

static inline lane_part least_of(lane_part a, lane_part b) {
    for (int i = 0; i < PART_LANES; i++) a[i] = b[i] < a[i] ? b[i] : a[i];
    return a;
}

static inline void relax(const sweep *self, uint32_t vertex, lane_vector *own) {
    const uint32_t *end = edges_end(&self->map->out, vertex);
    lane_part least[PARTS], changed = {0};
    for (int i = 0; i < PARTS; i++) least[i] = own->parts[i] - 1;
    for (const uint32_t *to = edges_begin(&self->map->out, vertex); to < end; to++) {
        const lane_vector *other = &self->distances[self->place[*to]];
        for (int i = 0; i < PARTS; i++) least[i] = least_of(least[i], other->parts[i]);
    }
    for (int i = 0; i < PARTS; i++) {
        changed |= own->parts[i] ^ (least[i] + 1);
        own->parts[i] = least[i] + 1;
    }
    uint64_t words[2];
    memcpy(words, &changed, sizeof words);
    if (words[0] | words[1]) mark_neighbours(self, vertex);
}

/* Returns how many vertices it relaxed. */
static size_t pass_once(const sweep *self, const uint32_t *order, uint32_t reached, bool inwards) {
    size_t count = 0;
    const uint32_t step = inwards ? -1 : 1;
    for (uint32_t place = inwards ? reached - 1 : 0; place < reached; place += step) {
        if (!self->is_stale[place]) continue;
        self->is_stale[place] = false;
        relax(self, order[place], &self->distances[place]);
        count++;
    }
    return count;
}

static bool fits_lanes(const sweep *self, uint32_t reached) {
    int16_t is_far = 0;
    for (uint32_t place = 0; reached > FAR && place < reached; place++)
        for (int i = 0; i < SWEEP_LANES; i++) is_far |= self->distances[place].lanes[i] == FAR;
    return !is_far;
}

maze_status sweep_run(const maze_workspace *workspace, sweep *self, const uint32_t *order,
                      uint32_t reached, const uint32_t goals[SWEEP_LANES], bool *settled) {
    *settled = false;
    memset(self->place, 0xFF, self->map->vertex_count * sizeof *self->place);
    memset(self->is_stale, false, reached);
    for (uint32_t place = 0; place < reached; place++) {
        self->place[order[place]] = place;
        for (int i = 0; i < SWEEP_LANES; i++) self->distances[place].lanes[i] = FAR;
    }
    for (int i = 0; i < SWEEP_LANES; i++) {
        if (self->place[goals[i]] == NO_VERTEX) return MAZE_OK;
        self->distances[self->place[goals[i]]].lanes[i] = 0;
        mark_neighbours(self, goals[i]);
    }
    size_t spent = 0;
    for (bool inwards = true; spent <= (size_t)reached * MOST_RELAXATIONS_PER_VERTEX;
         inwards = !inwards) {
        const size_t relaxed = pass_once(self, order, reached, inwards);
        if (!relaxed) {
            *settled = fits_lanes(self, reached);
            break;
        }
        spent += relaxed + reached / LOOKS_PER_RELAXATION;
        if (reached > POLL_NODES) MAZE_TRY(workspace_poll(workspace));
    }
    return MAZE_OK;
}

uint32_t sweep_distance(const sweep *self, uint32_t vertex, unsigned lane) {
    const uint32_t place = self->place[vertex];
    return place == NO_VERTEX ? NO_VERTEX : (uint32_t)self->distances[place].lanes[lane];
}

void sweep_pack(const sweep *self, uint32_t *const *words, unsigned count) {
    enum { HALF = 8 }; /* the vertices in half a word */
    const uint32_t vertex_count = self->map->vertex_count;
    for (uint32_t first = 0; first < vertex_count; first += 2 * HALF) {
        uint16_t halves[2][SWEEP_LANES] = {{0}};
        for (uint32_t k = lesser(2 * HALF, vertex_count - first); k-- > 0;) {
            const uint32_t place = self->place[first + k];
            const int16_t *lanes = self->distances[place == NO_VERTEX ? 0 : place].lanes;
            uint16_t *half = halves[k / HALF];
            for (int i = 0; i < SWEEP_LANES; i++) half[i] = half[i] << 2 | (lanes[i] & 3);
        }
        for (unsigned i = 0; i < count; i++)
            words[i][first / (2 * HALF)] = halves[0][i] | (uint32_t)halves[1][i] << 2 * HALF;
    }
}
