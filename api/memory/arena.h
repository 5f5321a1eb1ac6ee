/* Many allocations that end together. One thread at a time. */
#ifndef API_MEMORY_ARENA_H
#define API_MEMORY_ARENA_H

#include "api/memory/budget.h"

/* Start it as {.account = account}. */
typedef struct {
    memory_account *account;
    struct arena_block *blocks;
    char *next, *end;
} arena;

/* Room for `count` items, aligned like malloc's and not zeroed. NULL only when out of memory. */
void *arena_allocate(arena *pool, size_t count, size_t item_size);
void arena_free(arena *pool);

#endif
