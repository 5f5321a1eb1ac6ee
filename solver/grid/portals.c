/* Checks a ground's portals and builds their graph. */
#include "solver/grid/portals.h"

#include "solver/grid/checks.h"

#include <math.h>

static uint32_t cell_of(const bitmap *grid, maze_point at) {
    return (uint32_t)at.y * grid->width + at.x;
}

static maze_status check_portals(maze_workspace *workspace, const bitmap *grid,
                                 maze_portals given) {
    if (given.count > MAZE_MAX_PORTALS)
        return workspace_fail(workspace, MAZE_TOO_LARGE, "portals", -1,
                              "The solver takes at most %d portals", MAZE_MAX_PORTALS);
    for (int64_t i = 0; i < (int64_t)given.count; i++) {
        const maze_portal *portal = &given.items[i];
        MAZE_TRY(check_point(workspace, grid, portal->from, "portals", i));
        MAZE_TRY(check_point(workspace, grid, portal->to, "portals", i));
        if (!(portal->cost >= 0 && portal->cost <= MAZE_MAX_COST))
            return workspace_fail(workspace, MAZE_INVALID_VALUE, "portals", i,
                                  "A portal's cost must be from 0 to %g", MAZE_MAX_COST);
    }
    return MAZE_OK;
}

static maze_point end_of(maze_portals given, size_t end) {
    return end % 2 ? given.items[end / 2].to : given.items[end / 2].from;
}

static portal_cell *item_at(const bitmap *grid, const portal_graph *portals, maze_point at) {
    const uint32_t port = arrival_port(portals, cell_of(grid, at), FORWARD);
    return &portals->items[(port - portals->first_port) / 2];
}

static maze_status number_cells(arena *memory, const bitmap *grid, maze_portals given,
                                portal_graph *portals) {
    size_t words = (size_t)grid->width * grid->height / 64 + 1;
    portals->cells = arena_allocate_zeroed(memory, words, sizeof *portals->cells);
    portals->cells_before = arena_allocate(memory, words, sizeof *portals->cells_before);
    portals->items = arena_allocate(memory, 2 * given.count, sizeof *portals->items);
    if (!portals->cells || !portals->cells_before || !portals->items) return MAZE_NO_MEMORY;
    for (size_t end = 0; end < 2 * given.count; end++) {
        const uint32_t cell = cell_of(grid, end_of(given, end));
        portals->cells[cell / 64] |= 1ULL << cell % 64;
    }
    uint32_t count = 0;
    for (size_t word = 0; word < words; word++) {
        portals->cells_before[word] = count;
        count += bits_count(portals->cells[word]);
    }
    portals->count = count;
    for (size_t end = 0; end < 2 * given.count; end++) {
        const maze_point at = end_of(given, end);
        *item_at(grid, portals, at) = (portal_cell){.at = at};
    }
    return MAZE_OK;
}

/* False if that gives a forced entrance a second portal. */
static bool claim_entrance(portal_cell *entrance, const maze_portal *portal) {
    if (entrance->is_entrance && (portal->forced || entrance->kind != PORTAL_OPTIONAL))
        return false;
    entrance->is_entrance = true;
    if (portal->forced)
        entrance->kind = portal->two_way ? PORTAL_FORCED_TWO_WAY : PORTAL_FORCED_ONE_WAY;
    return true;
}

static maze_status claim_entrances(maze_workspace *workspace, const bitmap *grid,
                                   maze_portals given, portal_graph *portals) {
    for (size_t i = 0; i < given.count; i++) {
        const maze_portal *portal = &given.items[i];
        int entrances = portal->two_way && !point_equal(portal->from, portal->to) ? 2 : 1;
        for (int end = 0; end < entrances; end++) {
            if (!claim_entrance(item_at(grid, portals, end_of(given, 2 * i + end)), portal))
                return workspace_fail(workspace, MAZE_INVALID_VALUE, "portals", (int64_t)i,
                                      "This portal shares its entrance with an earlier one; a "
                                      "forced portal needs an entrance of its own");
        }
        portals->whole_prices +=
            portal->cost == (double)(int64_t)portal->cost ? portal->cost : INFINITY;
        portals->jump_count += 1 + portal->two_way;
        portals->features |= FEATURE_PORTALS | (portal->forced ? FEATURE_FORCED_PORTALS : 0) |
                             (portal->two_way ? 0 : FEATURE_ONE_WAY_PORTALS) |
                             (portal->cost > 0 ? FEATURE_PRICED_PORTALS : 0);
    }
    return MAZE_OK;
}

static port_link jump(const bitmap *grid, const portal_graph *portals, maze_point from,
                      maze_point to, double cost) {
    return (port_link){arrival_port(portals, cell_of(grid, from), FORWARD),
                       resting_port(portals, cell_of(grid, to)), cost, true};
}

static size_t list_links(const bitmap *grid, maze_portals given, const portal_graph *portals,
                         port_link *links) {
    size_t count = 0;
    for (uint32_t i = 0, port = portals->first_port; i < portals->count; i++, port += 2)
        if (portals->items[i].kind == PORTAL_OPTIONAL)
            links[count++] = (port_link){port + PORT_IN, port + PORT_OUT, 0, false};
    for (const maze_portal *portal = given.items; portal < given.items + given.count; portal++) {
        links[count++] = jump(grid, portals, portal->from, portal->to, portal->cost);
        if (portal->two_way)
            links[count++] = jump(grid, portals, portal->to, portal->from, portal->cost);
    }
    return count;
}

/* A counting sort by the port that a search in this sense meets first. */
static maze_status order_links(arena *memory, const port_link *links, size_t count,
                               search_sense sense, portal_graph *portals) {
    size_t ports = 2 * (size_t)portals->count;
    uint32_t *first = portals->first_link[sense] =
        arena_allocate_zeroed(memory, ports + 1, sizeof *first);
    port_link *ordered = portals->links[sense] = arena_allocate(memory, count, sizeof *ordered);
    if (!first || !ordered) return MAZE_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        first[(sense == FORWARD ? links[i].from : links[i].to) - portals->first_port]++;
    for (size_t port = 0; port < ports; port++) first[port + 1] += first[port];
    for (size_t i = count; i-- > 0;) {
        port_link link = links[i];
        if (sense == BACKWARD) link.from = links[i].to, link.to = links[i].from;
        ordered[--first[link.from - portals->first_port]] = link;
    }
    return MAZE_OK;
}

maze_status portals_build(maze_workspace *workspace, arena *memory, const bitmap *grid,
                          maze_portals given, portal_graph *portals) {
    *portals = portals_none(grid);
    if (!given.count) return MAZE_OK;
    MAZE_TRY(check_portals(workspace, grid, given));
    MAZE_TRY(number_cells(memory, grid, given, portals));
    MAZE_TRY(claim_entrances(workspace, grid, given, portals));
    port_link *links = scratch_take(workspace, portals->count + 2 * given.count, sizeof *links);
    if (!links) return MAZE_NO_MEMORY;
    const size_t count = portals->link_count = list_links(grid, given, portals, links);
    MAZE_TRY(order_links(memory, links, count, FORWARD, portals));
    return order_links(memory, links, count, BACKWARD, portals);
}
