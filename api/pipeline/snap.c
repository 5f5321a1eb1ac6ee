/* Hands a table's points to maze_snap, and notes those that moved. */
#include "api/pipeline/snap.h"

#include "api/decode/points.h"
#include "api/frame.h"
#include "api/pipeline/cell_box.h"

#include <maze/analysis.h>

#include <stdlib.h>

typedef struct {
    api_call *call;
    const map_description *map;
    const maze_site *site;
    double within;
    maze_points standing; /* the starts that stay unblocked for the whole question */
    snap_moves *moves;
} snapping;

static api_code find(const snapping *self, maze_points points, bool are_starts,
                     maze_points *snapped) {
    maze_snap_query query = {points, self->within, are_starts, self->standing};
    return api_call_check(self->call, maze_snap(self->call->workspace, self->site, query, snapped));
}

static api_code note(const snapping *self, maze_point from, maze_point to) {
    if (!cells_compare(&from, &to)) return API_OK;
    return LIST_PUSH(&self->call->scratch, self->moves, (snap_move){from, to})
               ? API_OK
               : api_call_out_of_memory(self->call);
}

static api_code snap_points(const snapping *self, maze_points *points, bool are_starts) {
    maze_points from = *points;
    API_TRY(find(self, from, are_starts, points));
    for (size_t i = 0; i < from.count; i++) API_TRY(note(self, from.items[i], points->items[i]));
    return API_OK;
}

static api_code snap_point(const snapping *self, maze_point *point, bool is_start) {
    maze_points one = {point, 1};
    API_TRY(snap_points(self, &one, is_start));
    *point = one.items[0];
    return API_OK;
}

/* Whether lifting the blocks under a pair's start could change where its goal lands. */
static bool start_matters(const snapping *self, maze_point start, maze_point goal) {
    const maze_mover *mover = &self->site->mover;
    double reach = self->within + mover->size + mover->radius + 1;
    if (abs(start.x - goal.x) > reach || abs(start.y - goal.y) > reach) return false;
    int32_t size = mover->size ? mover->size : 1;
    for (size_t i = 0; i < mover->block.count; i++) {
        maze_point block = mover->block.items[i];
        if ((uint32_t)(block.x - start.x) < (uint32_t)size &&
            (uint32_t)(block.y - start.y) < (uint32_t)size)
            return true;
    }
    return false;
}

static api_code refuse_shared(const snapping *self, const maze_point *given, maze_points snapped,
                              maze_point cell, const char *end) {
    size_t first = 0;
    while (cells_compare(&snapped.items[first], &cell)) first++;
    size_t second = first + 1;
    while (cells_compare(&snapped.items[second], &cell)) second++;
    if (!cells_compare(&given[first], &given[second])) return API_OK; /* the solver refuses that */
    api_error *error = self->call->error;
    api_fail(error, API_INVALID_VALUE,
             "snap puts this mover's %s %s in the same cell as that of pairs[%zu], %s: both end up "
             "at %s. Each needs its own, so give one of them another cell.",
             end, map_name_point(self->map, given[second]).text, first,
             map_name_point(self->map, given[first]).text, map_name_point(self->map, cell).text);
    api_error_in_item(error, second);
    api_error_in_field(error, "pairs");
    return api_error_state_pointer(error);
}

static api_code check_apart(const snapping *self, const maze_point *given, maze_points snapped,
                            const char *end) {
    maze_point *sorted = arena_allocate(&self->call->scratch, snapped.count, sizeof *sorted);
    if (!sorted) return api_call_out_of_memory(self->call);
    memcpy(sorted, snapped.items, snapped.count * sizeof *sorted);
    qsort(sorted, snapped.count, sizeof *sorted, cells_compare);
    for (size_t i = 1; i < snapped.count; i++)
        if (!cells_compare(&sorted[i - 1], &sorted[i]))
            return refuse_shared(self, given, snapped, sorted[i], end);
    return API_OK;
}

/* With `at_once`, nothing is blocked under any start for any goal. */
static api_code snap_pairs(snapping *self, pair_list *pairs, bool at_once) {
    size_t count = pairs->count;
    if (!count) return API_OK;
    maze_point *ends = arena_allocate(&self->call->scratch, 2 * count, sizeof *ends);
    maze_pair *snapped = arena_allocate(&self->call->scratch, count, sizeof *snapped);
    if (!ends || !snapped) return api_call_out_of_memory(self->call);
    for (size_t i = 0; i < count; i++) {
        ends[i] = pairs->items[i].start;
        ends[count + i] = pairs->items[i].goal;
    }
    maze_points starts, goals;
    API_TRY(find(self, (maze_points){ends, count}, true, &starts));
    if (at_once) self->standing = starts;
    API_TRY(find(self, (maze_points){ends + count, count}, false, &goals));
    if (at_once) {
        API_TRY(check_apart(self, ends, starts, "start"));
        API_TRY(check_apart(self, ends + count, goals, "goal"));
    }
    for (size_t i = 0; i < count; i++) {
        maze_points goal = {&goals.items[i], 1};
        if (self->site->mover.block.count) API_TRY(api_call_check_time(self->call));
        if (!at_once && start_matters(self, starts.items[i], ends[count + i])) {
            snapping alone = *self;
            alone.standing = (maze_points){&starts.items[i], 1};
            API_TRY(find(&alone, (maze_points){&ends[count + i], 1}, false, &goal));
        }
        snapped[i] = (maze_pair){starts.items[i], goal.items[0]};
        API_TRY(note(self, ends[i], snapped[i].start));
        API_TRY(note(self, ends[count + i], snapped[i].goal));
    }
    pairs->items = snapped;
    return API_OK;
}

static api_code snap_starts(snapping *self, const api_field *field) {
    switch (field->type->role) {
    case ROLE_START:
        API_TRY(snap_point(self, field->target, true));
        self->standing = (maze_points){field->target, 1};
        return API_OK;
    case ROLE_STARTS:
        self->standing = *(maze_points *)field->target;
        API_TRY(snap_points(self, field->target, true));
        self->standing = *(maze_points *)field->target;
        return API_OK;
    case ROLE_SOURCES:
        return snap_points(self, field->target, true);
    case ROLE_PAIRS:
    case ROLE_MOVERS:
        return snap_pairs(self, field->target, field->type->role == ROLE_MOVERS);
    default:
        return API_OK;
    }
}

static api_code snap_goals(const snapping *self, const api_field *field) {
    if (field->type->role == ROLE_GOAL) return snap_point(self, field->target, false);
    return field->type->role == ROLE_GOALS ? snap_points(self, field->target, false) : API_OK;
}

api_code snap_fields(api_call *call, const map_description *map, const maze_site *site,
                     const api_field *fields, double within, snap_moves *moves) {
    snapping self = {call, map, site, within, .moves = moves};
    for (const api_field *field = fields; field->name; field++)
        if (field->given) API_TRY(snap_starts(&self, field));
    for (const api_field *field = fields; field->name; field++)
        if (field->given) API_TRY(snap_goals(&self, field));
    return API_OK;
}
