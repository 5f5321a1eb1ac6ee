/* A growing array in an arena. */
#ifndef API_MEMORY_LIST_H
#define API_MEMORY_LIST_H

#include "api/memory/arena.h"

#include <string.h>

/* Start it zeroed. */
typedef struct {
    void *items;
    size_t count, capacity;
} arena_list;

/* Room for one more item, not zeroed; NULL when out of memory. Earlier items may move. */
static inline void *arena_list_add(arena *pool, arena_list *list, size_t item_size) {
    if (list->count == list->capacity) {
        /* Fourfold, since an arena keeps the outgrown copies. */
        size_t capacity = list->capacity ? 4 * list->capacity : 8;
        void *items = arena_allocate(pool, capacity, item_size);
        if (!items) return NULL;
        if (list->count) memcpy(items, list->items, list->count * item_size);
        list->items = items;
        list->capacity = capacity;
    }
    return (char *)list->items + list->count++ * item_size;
}

#endif
