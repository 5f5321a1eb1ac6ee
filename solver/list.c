/* A growing array in a pool. */
#include "solver/list.h"

#include <string.h>

bool list_grow(pool *memory, void *items_address, size_t count, size_t *capacity, size_t extra,
               size_t item_size) {
    size_t wanted = count + extra, doubled = 2 * *capacity + 16;
    if (wanted < doubled) wanted = doubled;
    void *old, *grown = pool_take(memory, wanted, item_size);
    if (!grown) return false;
    memcpy(&old, items_address, sizeof old);
    if (count) memcpy(grown, old, count * item_size);
    memcpy(items_address, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
