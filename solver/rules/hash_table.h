/* A hash table from 64 bits to a number other than 0. */
#pragma once

#include "solver/workspace.h"

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t key;
    uint32_t value;
} hash_table_entry;

/* Zeroed, it is empty. */
typedef struct {
    hash_table_entry *entries;
    size_t count, size; /* the size is a power of two */
    size_t capacity;
} hash_table;

static inline void hash_table_clear(hash_table *map) {
    map->count = map->size = 0;
}

/* Points *value at the key's, until the next call. A new key's is 0, for the caller to set. */
maze_status hash_table_find_or_add(maze_workspace *workspace, hash_table *map, uint64_t key,
                                   uint32_t **value);

/* 0 for a key that it does not have. */
uint32_t hash_table_get(const hash_table *map, uint64_t key);
