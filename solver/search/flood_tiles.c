/* Spreads a flood tile by tile, for fronts wide enough to fill vectors. */
#include "solver/kernels/kernels.h"
#include "solver/search/flood_medium.h"

#include <math.h>
#include <string.h>

enum { TILES_PER_POLL = 16384 };

/* Below these, a front has too few cells in a tile, or stops at gates too often. */
enum { LEAST_SIDE = 24, LEAST_CELLS_PER_GATE = 256 };

/* A step whose way back mark_way has yet to find. */
enum { VIA_SOME_STEP = VIA_LINK - 1 };

bool flood_suits_tiles(const search *state) {
    const maze_ground *ground = state->ground;
    return state->is_roomy && lesser(ground->open.width, ground->open.height) >= LEAST_SIDE &&
           !ground_has_headings(ground) && !ground->colours.words &&
           ground->gates.count <= ground_cell_count(ground) / LEAST_CELLS_PER_GATE;
}

static bool get_cell(const tile_planes *planes, const uint16_t *plane, maze_point at) {
    return plane[tile_row(planes, at)] >> at.x % TILE_SIDE & 1;
}

static void put_cell(const tile_planes *planes, uint16_t *plane, maze_point at, bool value) {
    uint16_t *row = &plane[tile_row(planes, at)], bit = 1 << at.x % TILE_SIDE;
    *row = value ? *row | bit : *row & ~bit;
}

static tile_side *side_of(const flood *run, uint8_t side) {
    return &run->state->tiles.sides[side == MARK_FROM_GOAL];
}

static maze_status clear_plane(search *state, uint16_t **plane) {
    const size_t rows = state->tiles.tile_count * TILE_SIDE;
    if (!*plane) *plane = scratch_take(state->workspace, rows, sizeof **plane);
    if (!*plane) return MAZE_NO_MEMORY;
    memset(*plane, 0, rows * sizeof **plane);
    return MAZE_OK;
}

static maze_status clear_side(search *state, tile_side *side, int phases) {
    const size_t count = state->tiles.tile_count, strip = state->tiles.strip_tiles;
    for (int phase = 0; phase < phases; phase++) MAZE_TRY(clear_plane(state, &side->phases[phase]));
    if (!side->listed) {
        side->listed = scratch_take(state->workspace, 3 * count + 2, sizeof *side->listed);
        if (!side->listed) return MAZE_NO_MEMORY;
        side->active = side->listed + count;
        side->upcoming = side->active + count + 1;
    }
    memset(side->listed, 0xFF, count * sizeof *side->listed);
    for (size_t first = strip; first + strip < count; first += strip)
        memset(side->listed + first + 1, 0, (strip - 2) * sizeof *side->listed);
    side->active_count = 0;
    side->epoch = 1;
    return MAZE_OK;
}

static maze_status watch_cells(flood *run) {
    search *state = run->state;
    tile_planes *planes = &state->tiles;
    const gate_graph *gates = &state->ground->gates;
    MAZE_TRY(clear_plane(state, &planes->watched));
    for (uint32_t i = 0; i < gates->count; i++) {
        const maze_point at = gates->items[i].at;
        put_cell(planes, planes->watched, at, ground_is_open(state->ground, at));
        put_cell(planes, planes->unseen, at, false);
    }
    for (size_t i = 0; i < run->targets.count; i++) {
        put_cell(planes, planes->watched, run->targets.items[i], true);
        state->costs[ground_cell(state->ground, run->targets.items[i])] = INFINITY;
    }
    return MAZE_OK;
}

static bool keeps_every_cost(const flood *run) {
    return run->state->keeps_costs && !run->has_targets;
}

static maze_status clear_costs(search *state) {
    tile_planes *planes = &state->tiles;
    const bitmap *open = &state->ground->open;
    state->workspace->kernels->clear_costs(state->costs - open->width, open->width,
                                           (box){0, 0, open->width, open->height + 2});
    if (planes->first_cells) return MAZE_OK;
    uint32_t *cell = planes->first_cells =
        scratch_take(state->workspace, planes->tile_count, sizeof *cell);
    if (!cell) return MAZE_NO_MEMORY;
    for (size_t strip = 0; strip < planes->tile_count / planes->strip_tiles; strip++)
        for (size_t row = 0; row < planes->strip_tiles; row++)
            *cell++ = ((row - 1) * open->width + strip - 1) * TILE_SIDE;
    return MAZE_OK;
}

static maze_status begin(flood *run, maze_points starts, maze_points goals) {
    (void)starts;
    search *state = run->state;
    tile_planes *planes = &state->tiles;
    const bitmap *open = &state->ground->open;
    planes->strip_tiles = ((size_t)open->height + TILE_SIDE - 1) / TILE_SIDE + 2;
    planes->tile_count = planes->strip_tiles * (open->row_words * (64 / TILE_SIDE) + 2);
    state->ready = ground_box(state->ground);
    MAZE_TRY(clear_plane(state, &planes->unseen));
    state->workspace->kernels->cut_tiles(planes, open);
    MAZE_TRY(clear_side(state, &planes->sides[0], TILE_PHASES));
    if (goals.count)
        MAZE_TRY(clear_side(state, &planes->sides[1], run->goal_side_spreads ? TILE_PHASES : 1));
    if (keeps_every_cost(run)) MAZE_TRY(clear_costs(state));
    return state->ground->gates.count || state->keeps_costs ? watch_cells(run) : MAZE_OK;
}

static void join_front(const flood *run, maze_point at, uint8_t side, uint64_t level) {
    const tile_planes *planes = &run->state->tiles;
    tile_side *own = side_of(run, side);
    put_cell(planes, own->phases[level % TILE_PHASES], at, true);
    for (int corner = 0; corner < 4; corner++) {
        const size_t x = at.x + TILE_SIDE + (corner & 1 ? TILE_EPOCH : -TILE_EPOCH);
        const size_t y = at.y + TILE_SIDE + (corner & 2 ? TILE_EPOCH : -TILE_EPOCH);
        own->active_count = tile_enlist(own->active, own->active_count, own->listed, own->epoch,
                                        x / TILE_SIDE * planes->strip_tiles + y / TILE_SIDE, true);
    }
}

static void note_target(const flood *run, maze_point at, uint64_t level) {
    search *state = run->state;
    state->costs[ground_cell(state->ground, at)] = (double)level * state->ground->cheapest;
    put_cell(&state->tiles, state->tiles.watched, at, false);
}

static maze_status plant(flood *run, maze_point at, uint8_t side) {
    put_cell(&run->state->tiles, run->state->tiles.unseen, at, false);
    join_front(run, at, side, 0);
    if (run->state->keeps_costs) note_target(run, at, 0);
    return MAZE_OK;
}

static maze_status leave_port(flood *run, uint32_t port, uint8_t side, uint64_t level) {
    join_front(run, port_gate(&run->state->ground->gates, port)->at, side, level);
    return MAZE_OK;
}

/* Whether the side stood on this cell, ready to step, on that level. */
static bool stood_on(const flood *run, maze_point at, uint8_t side, uint64_t level) {
    const search *state = run->state;
    const gate_graph *gates = &state->ground->gates;
    if (at.x < 0 || !get_cell(&state->tiles, side_of(run, side)->phases[level % TILE_PHASES], at))
        return false;
    const uint32_t cell = ground_cell(state->ground, at);
    return !gates_have(gates, cell) ||
           state->ports[departure_port(gates, cell, flood_heading(run, side))].cost ==
               (double)level;
}

static uint32_t way_back(const flood *run, maze_point at, uint8_t side, uint64_t level) {
    if (!level) return MARK_ROOT;
    unsigned way = 0;
    while (!stood_on(run, point_step(at, way), side, level - 1)) way++;
    return way;
}

/* A gate's neighbours may be any number of levels apart, so its way back is found now, while the
 * later ones are still unseen. Earlier levels raise the alarm again, to no effect. */
static maze_status enter_gate(flood *run, maze_point at, uint8_t side, uint64_t level) {
    const uint32_t cell = ground_cell(run->state->ground, at);
    const uint32_t port = arrival_port(&run->state->ground->gates, cell, flood_heading(run, side));
    if (run->state->ports[port].side == side) return MAZE_OK;
    return flood_enter_gate(run, cell, side, (arrival){way_back(run, at, side, level), level});
}

static maze_status answer_alarm(flood *run, const tile_alarm *alarm, uint8_t side, uint64_t level) {
    const maze_ground *ground = run->state->ground;
    const size_t strip = run->state->tiles.strip_tiles;
    const int32_t left = (int32_t)(alarm->tile / strip - 1) * TILE_SIDE;
    const int32_t top = (int32_t)(alarm->tile % strip - 1) * TILE_SIDE;
    uint64_t words[TILE_SIDE / 4];
    memcpy(words, alarm->rows, sizeof words);
    for (int32_t word = 0; word < TILE_SIDE / 4; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const int32_t bit = 64 * word + __builtin_ctzll(bits);
            const maze_point at = {left + bit % TILE_SIDE, top + bit / TILE_SIDE};
            if (gates_have(&ground->gates, ground_cell(ground, at)))
                MAZE_TRY(enter_gate(run, at, side, level));
            else if (run->has_targets)
                note_target(run, at, level);
            else
                flood_meet(run, at, side, (arrival){VIA_SOME_STEP, level},
                           (arrival){VIA_SOME_STEP, flood_other_level(run, side, level)});
        }
    }
    return MAZE_OK;
}

static maze_status step_side(flood *run, uint8_t side, uint64_t level) {
    search *state = run->state;
    tile_planes *planes = &state->tiles;
    tile_side *own = side_of(run, side), *other = side_of(run, side ^ MARK_SIDES);
    /* A plane that this flood lacks is stood in for by the other. */
    const uint16_t *opposed =
        state->keeps_costs ? planes->watched
                           : other->phases[flood_other_level(run, side, level) % TILE_PHASES];
    const tile_step step = {own,
                            own->phases[(level - 1) % TILE_PHASES],
                            opposed,
                            state->ground->gates.count ? planes->watched : opposed,
                            own->phases[level % TILE_PHASES],
                            level % TILE_EPOCH == 0,
                            keeps_every_cost(run) ? state->costs : NULL,
                            (double)level * state->ground->cheapest,
                            state->ground->open.width};
    planes->alarms.count = 0;
    pool *memory = &state->workspace->scratch;
    if (!LIST_RESERVE(memory, &planes->alarms, own->active_count) ||
        (step.costs && !LIST_RESERVE(memory, &planes->quarters, 4 * own->active_count)))
        return MAZE_NO_MEMORY;
    state->workspace->kernels->step_tiles(planes, &step);
    for (size_t i = 0; i < planes->alarms.count; i++)
        MAZE_TRY(answer_alarm(run, &planes->alarms.items[i], side, level));
    return MAZE_OK;
}

/* A backward sweep's caller follows the marks. A step onto a gate leads to its departure port. */
static void mark_every_way(search *state) {
    const maze_ground *ground = state->ground;
    for (uint32_t i = 0; i < ground->gates.count; i++) {
        const uint32_t cell = ground_cell(ground, ground->gates.items[i].at);
        state->costs[cell] =
            state->ports[departure_port(&ground->gates, cell, BACKWARD)].cost * ground->cheapest;
    }
    state->workspace->kernels->mark_descents(state->costs, state->marks, ground->open.width,
                                             ground->open.height);
}

static maze_status spread(flood *run, uint64_t last_level) {
    search *state = run->state;
    const tile_side *sides = state->tiles.sides;
    size_t unpolled = 0;
    for (uint64_t level = 1; level <= last_level && !run->has_met && !flood_knows_targets(run);
         level++) {
        if (!sides[0].active_count || (run->goal_side_spreads && !sides[1].active_count)) break;
        MAZE_TRY(step_side(run, MARK_FROM_START, level));
        if (run->goal_side_spreads && !run->has_met)
            MAZE_TRY(step_side(run, MARK_FROM_GOAL, level));
        if ((unpolled += sides[0].active_count + sides[1].active_count) < TILES_PER_POLL) continue;
        unpolled = 0;
        MAZE_TRY(workspace_poll(state->workspace));
    }
    if (keeps_every_cost(run) && state->heading == BACKWARD) mark_every_way(state);
    state->visited += state->workspace->kernels->count_seen(&state->tiles, &state->ground->open) -
                      state->ground->gates.count;
    return MAZE_OK;
}

static void mark_way(flood *run, uint8_t side, arrival *from) {
    search *state = run->state;
    const gate_graph *gates = &state->ground->gates;
    const direction heading = flood_heading(run, side);
    maze_point at = run->meeting;
    uint64_t level = from->level;
    if (from->via == VIA_SOME_STEP) from->via = way_back(run, at, side, level);
    for (uint32_t via = from->via; via != MARK_ROOT;) {
        if (via >= VIA_LINK) {
            const uint32_t port = gates->links[heading][via - VIA_LINK].from;
            at = port_gate(gates, port)->at;
            via = state->ports[port].via;
            continue;
        }
        at = point_step(at, via);
        level--;
        const uint32_t cell = ground_cell(state->ground, at);
        if (gates_have(gates, cell))
            via = state->ports[departure_port(gates, cell, heading)].via;
        else
            state->marks[cell] = via = way_back(run, at, side, level);
    }
}

/* Levels are always finished whole. */
static maze_status close_circle(flood *run, const bitmap *inside) {
    run->state->workspace->kernels->gather_tiles(&run->state->tiles, &run->state->ground->open,
                                                 inside);
    return MAZE_OK;
}

const flood_medium FLOOD_BY_TILES = {begin, plant, leave_port, spread, mark_way, close_circle};
