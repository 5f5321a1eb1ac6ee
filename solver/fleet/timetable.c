/* Reserving and releasing paths. */
#include "solver/fleet/timetable.h"

#include <string.h>

enum { FIRST_LOG_SLOTS = 8, SLOTS_PER_SHEET = 3 };

static bool grow_slots(timetable *table, unsigned log_slots) {
    sheet **old = table->slots, **slots;
    const size_t old_count = old ? (size_t)1 << table->log_slots : 0;
    slots = arena_allocate_zeroed(table->memory, (size_t)1 << log_slots, sizeof *slots);
    if (!slots) return false;
    table->slots = slots;
    table->log_slots = log_slots;
    for (size_t i = 0; i < old_count; i++)
        if (old[i]) *timetable_slot(table, old[i]->key) = old[i];
    return true;
}

maze_status timetable_create(arena *memory, const instance *fleet, timetable *table) {
    *table = (timetable){.fleet = fleet, .memory = memory};
    table->parked_from = arena_allocate(memory, fleet->map.vertex_count, sizeof(uint32_t));
    if (!table->parked_from || !grow_slots(table, FIRST_LOG_SLOTS)) return MAZE_NO_MEMORY;
    memset(table->parked_from, 0xFF, fleet->map.vertex_count * sizeof(uint32_t));
    return MAZE_OK;
}

sheet *timetable_add_sheet(timetable *table, uint64_t key) {
    if (table->sheet_count * SLOTS_PER_SHEET >> table->log_slots &&
        !grow_slots(table, table->log_slots + 1))
        return NULL;
    sheet *added = arena_allocate(table->memory, 1, sizeof *added);
    if (!added) return NULL;
    *added = (sheet){.key = key};
    table->sheet_count++;
    return *timetable_slot(table, key) = added;
}

uint32_t timetable_clear_from(const timetable *table, uint32_t vertex, uint32_t end) {
    const uint32_t end_span = end / PAGE_TICKS;
    for (uint32_t span = (end_span < table->last_span ? end_span : table->last_span) + 1; span--;) {
        const page *found = timetable_find_page(table, vertex, span);
        uint64_t taken = found ? found->taken : 0;
        if (span == end_span) taken &= (1ULL << end % PAGE_TICKS) - 1;
        if (taken) return (span + 1) * PAGE_TICKS - __builtin_clzll(taken);
    }
    return 0;
}

bool timetable_admits(const timetable *table, const timed_path *path) {
    const uint32_t *at = path->items, ticks = path_ticks(path);
    for (uint32_t tick = 0; tick < ticks; tick++)
        if (timetable_who(table, at[tick + 1], tick + 1) != NOBODY ||
            timetable_oncoming(table, at[tick], at[tick + 1], tick) != NOBODY)
            return false;
    return timetable_clear_from(table, at[ticks], NEVER) <= ticks;
}

maze_status timetable_reserve(timetable *table, mover_id mover, const timed_path *path) {
    const uint32_t ticks = path_ticks(path);
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        sheet *found = timetable_sheet(table, path->items[tick], tick / PAGE_TICKS);
        if (!found) return MAZE_NO_MEMORY;
        page *here = &found->pages[path->items[tick] % SHEET_PAGES];
        if (!here->takers)
            here->takers = arena_allocate(table->memory, PAGE_TICKS, sizeof *here->takers);
        if (!here->takers) return MAZE_NO_MEMORY;
        here->taken |= 1ULL << tick % PAGE_TICKS;
        here->takers[tick % PAGE_TICKS] = mover;
    }
    table->parked_from[path->items[ticks]] = ticks;
    if (ticks / PAGE_TICKS > table->last_span) table->last_span = ticks / PAGE_TICKS;
    return MAZE_OK;
}

void timetable_release(timetable *table, const timed_path *path) {
    const uint32_t ticks = path_ticks(path);
    for (uint32_t tick = 0; tick <= ticks; tick++)
        timetable_find_page(table, path->items[tick], tick / PAGE_TICKS)->taken &=
            ~(1ULL << tick % PAGE_TICKS);
    table->parked_from[path->items[ticks]] = NEVER;
}
