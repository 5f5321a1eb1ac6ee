/* Follows each pointer of a description that is not to its cells. */
#include "api/symbols/copy.h"

void *copy_items(arena *home, const void *items, size_t count, size_t item_size) {
    void *copy = arena_allocate(home, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

static bool copy_text(arena *home, const char **text) {
    return !*text || (*text = copy_items(home, *text, strlen(*text) + 1, 1)) != NULL;
}

static bool copy_kinds(arena *home, maze_terrain *terrain) {
    return copy_text(home, &terrain->key) && copy_text(home, &terrain->door);
}

static bool copy_keys(arena *home, map_keys *keys) {
    const char **items = copy_items(home, keys->items, keys->count, sizeof *items);
    keys->items = items;
    for (size_t i = 0; items && i < keys->count; i++)
        if (!copy_text(home, &items[i])) return false;
    return items != NULL;
}

bool map_copy_lists(arena *home, map_description *map) {
    maze_portals *portals = &map->spec.portals;
    portals->items = copy_items(home, portals->items, portals->count, sizeof *portals->items);
    map_place *places = copy_items(home, map->places.items, map->places.count, sizeof *places);
    legend_entry *entries =
        copy_items(home, map->legend.entries, map->legend.count, sizeof *entries);
    if (!portals->items || !places || !entries) return false;
    if (!copy_keys(home, &map->keys)) return false;
    if (!copy_text(home, &map->absent_file)) return false;
    map->places.items = places;
    map->legend.entries = entries;
    for (size_t i = 0; i < map->places.count; i++)
        if (!copy_text(home, &places[i].name)) return false;
    for (size_t i = 0; i < map->legend.count; i++)
        if (!copy_text(home, &entries[i].name) || !copy_text(home, &entries[i].key) ||
            !copy_kinds(home, &entries[i].terrain))
            return false;
    maze_terrain *terrains = (maze_terrain *)map->spec.legend;
    for (size_t i = 0; i < map->spec.legend_size; i++)
        if (!copy_kinds(home, &terrains[i])) return false;
    return copy_kinds(home, &map->legend.rest);
}
