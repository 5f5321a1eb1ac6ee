/* Bump allocation from a chain of blocks that double in size. */
#include "api/memory/arena.h"

#include "api/memory/poison.h"

#include <stdalign.h>
#include <stdint.h>

#define FIRST_BLOCK ((size_t)1024) /* within the reach of malloc's per-thread cache */
#define LARGEST_SHARED_BLOCK ((size_t)1 << 20)

struct arena_block {
    struct arena_block *older;
    size_t size;        /* with this header */
    size_t shared_size; /* of the newest block that items share */
    max_align_t items[];
};

static size_t padded(size_t size) {
    size_t mask = alignof(max_align_t) - 1;
    return ((size ? size : 1) + POISON_GAP + mask) & ~mask;
}

/* An item that would fill much of a new block gets its own, and the current block stays in use. */
static char *take_from_new_block(arena *pool, size_t span) {
    size_t shared_size = pool->blocks ? pool->blocks->shared_size : 0;
    size_t next_size = shared_size ? shared_size * 2 : FIRST_BLOCK;
    if (next_size > LARGEST_SHARED_BLOCK) next_size = LARGEST_SHARED_BLOCK;
    bool alone = span > next_size / 2;
    size_t size = alone ? sizeof(struct arena_block) + span : next_size;

    struct arena_block *block = memory_allocate(pool->account, size);
    if (!block) return NULL;
    *block = (struct arena_block){pool->blocks, size, alone ? shared_size : size};
    pool->blocks = block;
    char *items = (char *)block->items;
    memory_poison(items, size - sizeof *block);
    if (!alone) {
        pool->next = items + span;
        pool->end = (char *)block + size;
    }
    return items;
}

void *arena_allocate(arena *pool, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        size = SIZE_MAX / 2; /* which the budget refuses, and records as too large */
    size_t span = padded(size);
    char *item = pool->next;
    if (item && span <= (size_t)(pool->end - item))
        pool->next += span;
    else
        item = take_from_new_block(pool, span);
    if (item) memory_unpoison(item, size);
    return item;
}

void arena_free(arena *pool) {
    while (pool->blocks) {
        struct arena_block *block = pool->blocks;
        pool->blocks = block->older;
        memory_release(pool->account, block, block->size);
    }
    pool->next = pool->end = NULL;
}
