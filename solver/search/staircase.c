/* Plans over the ports, and floods each flight a row at a time with the carry of an addition. */
#include "solver/search/staircase.h"

#include "solver/grid/graph.h"

#include <math.h>
#include <string.h>

/* The plan's nodes are the ports, by their index, and then the start and the goal. */
enum { MOST_NODES = 2 * STAIRCASE_MOST_PORTAL_CELLS + 2 };

typedef struct {
    maze_point at;
    double cost;
    const port_link *link; /* NULL after a flight */
    uint32_t before;
    bool is_settled;
} plan_node;

static int32_t straight_steps(maze_point a, maze_point b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static void offer(plan_node *nodes, uint32_t from, uint32_t to, double price,
                  const port_link *link) {
    if (nodes[from].cost + price < nodes[to].cost)
        nodes[to] = (plan_node){nodes[to].at, nodes[from].cost + price, link, from, false};
}

static void leave_node(const maze_ground *ground, plan_node *nodes, uint32_t from) {
    const uint32_t first = ground->portals.first_port, ports = 2 * ground->portals.count;
    const port_link *link;
    for (uint32_t cursor = 0;
         from < ports && (link = graph_next_link(ground, FORWARD, first + from, &cursor));)
        offer(nodes, from, link->to - first, link->cost, link);
    if (from < ports && !port_is_departure(from, FORWARD)) return;
    /* A goal on a portal cell is reached by its port. */
    const bool has_plain_goal =
        !portals_have(&ground->portals, ground_cell(ground, nodes[ports + 1].at));
    for (uint32_t to = 0; to < ports + has_plain_goal; to += 2) {
        const uint32_t arrival = to < ports ? to + PORT_IN : ports + 1;
        const int32_t steps = straight_steps(nodes[from].at, nodes[arrival].at);
        if (ground_is_open(ground, nodes[arrival].at))
            offer(nodes, from, arrival, (steps ? steps : 2) * ground->cheapest, NULL);
    }
}

/* Dijkstra's search. Returns the node at the goal, whose cost is INFINITY if there is no way. */
static uint32_t plan(const maze_ground *ground, maze_point start, maze_point goal,
                     plan_node *nodes) {
    const uint32_t first = ground->portals.first_port, ports = 2 * ground->portals.count;
    for (uint32_t i = 0; i < ports + 2; i++)
        nodes[i] = (plan_node){i < ports    ? graph_point(ground, first + i)
                               : i == ports ? start
                                            : goal,
                               INFINITY, .before = i};
    const uint32_t root = graph_resting_node(ground, start);
    uint32_t next = graph_is_port(ground, root) ? root - first : ports;
    nodes[next].cost = 0;
    while (!point_equal(nodes[next].at, goal)) {
        nodes[next].is_settled = true;
        leave_node(ground, nodes, next);
        next = ports + 1;
        for (uint32_t i = 0; i < ports; i++)
            if (!nodes[i].is_settled && nodes[i].cost < nodes[next].cost) next = i;
    }
    return next;
}

typedef struct {
    maze_point west, east; /* its ends */
    int32_t down;          /* a row's y less the one before */
    int32_t first_word, words, rows;
    uint64_t *reached;
} flight;

static uint64_t *word_of(const flight *way, int32_t row, int32_t x) {
    return way->reached + (size_t)row * way->words + (x >> 6) - way->first_word;
}

/* The open cells of a row that the flight may cross: none one-way, and no portal cells but its
 * ends. `next` runs over the portal cells in the order of the flight's rows. */
static void load_row(const maze_ground *ground, const flight *way, int32_t row, int64_t *next) {
    const int32_t y = way->west.y + row * way->down;
    const uint64_t *open = bitmap_row(&ground->open, y) + way->first_word;
    uint64_t *cells = memcpy(word_of(way, row, way->west.x), open, way->words * sizeof *open);
    for (unsigned dir = 0; ground_has(ground, FEATURE_HEADINGS) && dir < STRAIGHT_COUNT; dir++)
        for (int32_t word = 0; word < way->words; word++)
            cells[word] &= bitmap_row(&ground->allows[dir], y)[way->first_word + word];
    for (; *next >= 0 && *next < ground->portals.count; *next += way->down) {
        const maze_point at = ground->portals.items[*next].at;
        if ((at.y - y) * way->down > 0) break;
        if (at.y == y && at.x >= way->west.x && at.x <= way->east.x &&
            !point_equal(at, way->west) && !point_equal(at, way->east))
            *word_of(way, row, at.x) &= ~(1ULL << (at.x & 63));
    }
}

/* Adding a run's seeds to it carries through all its cells east of the first. */
static uint64_t flood_row(uint64_t *cells, const uint64_t *above, size_t words, uint64_t seed) {
    uint64_t any = 0;
    for (size_t word = 0; word < words; word++) {
        const uint64_t open = cells[word], seeds = (seed | (above ? above[word] : 0)) & open;
        any |= cells[word] = (((open + seeds) ^ open) & open) | seeds;
        seed = cells[word] >> 63;
    }
    return any;
}

static bool has_reached(const flight *way, int32_t row, int32_t x) {
    return *word_of(way, row, x) >> (x & 63) & 1;
}

static maze_status flood(staircase_search *self, flight *way, bool *arrives) {
    if (!LIST_RESERVE(&self->workspace->scratch, &self->reached, (size_t)way->rows * way->words))
        return MAZE_NO_MEMORY;
    way->reached = self->reached.items;
    int64_t next_portal = way->down > 0 ? 0 : (int64_t)self->ground->portals.count - 1;
    for (int32_t row = 0; row < way->rows; row++) {
        MAZE_TRY(workspace_poll_every(self->workspace, 8 * POLL_ROWS, row));
        load_row(self->ground, way, row, &next_portal);
        uint64_t *cells = word_of(way, row, way->west.x);
        *arrives = row ? flood_row(cells, cells - way->words, way->words, 0)
                       : flood_row(cells, NULL, way->words, 1ULL << (way->west.x & 63));
        if (!*arrives) return MAZE_OK;
    }
    *arrives = has_reached(way, way->rows - 1, way->east.x);
    return MAZE_OK;
}

/* Writes the cells from the eastern end to the western, `stride` apart, and turns only where it
 * must. */
static void write_flight(const flight *way, maze_point *point, ptrdiff_t stride) {
    int32_t row = way->rows - 1, x = way->east.x;
    for (bool is_across = false; row && x > way->west.x; point += stride) {
        *point = (maze_point){x, way->west.y + row * way->down};
        if (!has_reached(way, row - !is_across, x - is_across)) is_across = !is_across;
        row -= !is_across;
        x -= is_across;
    }
    /* The rest is straight. */
    const ptrdiff_t rest = row + x - way->west.x;
    const maze_point end = {x, way->west.y + row * way->down}, out = {!row, row ? way->down : 0};
    if (stride > 0) {
        *point = end;
        path_write_line(point + 1, end, (maze_point){-out.x, -out.y}, rest);
    } else {
        point[-rest] = way->west;
        path_write_line(point - rest + 1, way->west, out, rest);
    }
}

/* The path, if there is one, ends at `from`, and gets the cells up to `to`. */
static maze_status walk_flight(staircase_search *self, maze_point from, maze_point to,
                               path_buffer *path, bool *arrives) {
    const bool is_eastward = from.x <= to.x;
    flight way = {is_eastward ? from : to, is_eastward ? to : from, .rows = abs(to.y - from.y) + 1};
    way.down = way.west.y <= way.east.y ? 1 : -1;
    way.first_word = way.west.x >> 6;
    way.words = (way.east.x >> 6) - way.first_word + 1;
    const size_t steps = straight_steps(from, to);
    *arrives = false;
    if (steps) MAZE_TRY(flood(self, &way, arrives));
    if (!*arrives) return MAZE_OK;
    *self->visited += steps + 1;
    if (!path) return MAZE_OK;
    if (!LIST_RESERVE(&self->workspace->scratch, &path->points, steps)) return MAZE_NO_MEMORY;
    maze_point *first = path->points.items + path->points.count - 1;
    write_flight(&way, is_eastward ? first + steps : first, is_eastward ? -1 : 1);
    path->points.count += steps;
    return MAZE_OK;
}

maze_status staircase_route(staircase_search *self, const route_query *query, search_result *result,
                            bool *finished) {
    plan_node nodes[MOST_NODES] = {0};
    const uint32_t last = plan(self->ground, query->start, query->goals.items[0], nodes);
    arena *memory = &self->workspace->scratch;
    path_buffer *path = query->path;
    *finished = nodes[last].cost < INFINITY;
    if (path && !path_begin(memory, path, nodes[last].at)) return MAZE_NO_MEMORY;
    for (const plan_node *to = &nodes[last], *from; *finished && (from = &nodes[to->before]) != to;
         to = from) {
        if (!to->link)
            MAZE_TRY(walk_flight(self, to->at, from->at, path, finished));
        else if (path && to->link->is_jump && !path_extend(memory, path, from->at, true))
            return MAZE_NO_MEMORY;
    }
    if (*finished) result->distance = nodes[last].cost;
    if (path) (*finished ? path_reverse : path_clear)(path);
    return MAZE_OK;
}
