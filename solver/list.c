/* A growing array in an arena. */
#include "solver/list.h"

#include <string.h>

enum { FIRST_CAPACITY = 32 };

bool list_grow(arena *memory, void *items_address, size_t count, size_t *capacity, size_t extra,
               size_t item_size) {
    size_t wanted = count + extra, doubled = 2 * *capacity + FIRST_CAPACITY;
    if (wanted < doubled) wanted = doubled;
    void *old, *grown = arena_allocate(memory, wanted, item_size);
    if (!grown) return false;
    memcpy(&old, items_address, sizeof old);
    if (count) memcpy(grown, old, count * item_size);
    memcpy(items_address, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
