/* Open addressing, at most half full. */
#include "solver/rules/hash_table.h"

#include <string.h>

enum { FIRST_SIZE = 256 };

static hash_table_entry *entry_for(const hash_table *map, uint64_t key) {
    const uint64_t mixed = (key ^ key >> 29) * 0x9E3779B97F4A7C15;
    size_t slot = mixed >> (64 - __builtin_ctzll(map->size));
    while (map->entries[slot].value && map->entries[slot].key != key)
        slot = (slot + 1) & (map->size - 1);
    return &map->entries[slot];
}

static maze_status grow(maze_workspace *workspace, hash_table *map) {
    const hash_table old = *map;
    /* A cleared table takes all its room back, so that one search after another needs no more. */
    map->size = map->capacity = old.size ? 2 * old.size : old.capacity ? old.capacity : FIRST_SIZE;
    if (map->size > old.capacity)
        map->entries = scratch_take(workspace, map->size, sizeof *map->entries);
    if (!map->entries) return MAZE_NO_MEMORY;
    for (size_t done = 0; done < map->size; done += FIRST_SIZE) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_CELLS / FIRST_SIZE, done / FIRST_SIZE));
        memset(map->entries + done, 0, FIRST_SIZE * sizeof *map->entries);
    }
    for (size_t slot = 0; slot < old.size; slot++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_CELLS, slot));
        if (old.entries[slot].value) *entry_for(map, old.entries[slot].key) = old.entries[slot];
    }
    return MAZE_OK;
}

maze_status hash_table_find_or_add(maze_workspace *workspace, hash_table *map, uint64_t key,
                                   uint32_t **value) {
    if (2 * map->count >= map->size) MAZE_TRY(grow(workspace, map));
    hash_table_entry *entry = entry_for(map, key);
    map->count += !entry->value;
    entry->key = key;
    *value = &entry->value;
    return MAZE_OK;
}

uint32_t hash_table_get(const hash_table *map, uint64_t key) {
    return map->size ? entry_for(map, key)->value : 0;
}
