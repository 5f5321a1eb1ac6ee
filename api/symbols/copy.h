/* Moves what a map points to into an arena that outlives the request. */
#pragma once

#include "api/map_description.h"

/* NULL when out of memory. */
void *copy_items(arena *home, const void *items, size_t count, size_t item_size);

/* Replaces the map's portals, places, keys and legend with copies. Its terrains must already lie in
 * `home`. False when out of memory. */
bool map_copy_lists(arena *home, map_description *map);
