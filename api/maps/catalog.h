/* The latest snapshots that are in memory, by name. Its lock is only ever held for an instant. */
#pragma once

#include "api/maps/snapshot.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct {
    pthread_mutex_t lock;
    void *by_name; /* a tsearch tree of the entries */
    TAILQ_HEAD(catalog_entries, catalog_entry)
    by_use; /* those with a snapshot, longest unused first */
    struct catalog_entries evicted;
} map_catalog;

void catalog_init(map_catalog *catalog);

/* A new reference, or NULL. */
map_snapshot *catalog_find(map_catalog *catalog, const char *name);

/* Takes a reference of its own, and retires the name's snapshot so far. */
void catalog_put(map_catalog *catalog, map_snapshot *snapshot);

void catalog_forget(map_catalog *catalog, const char *name);
void catalog_keep_only(map_catalog *catalog, const map_head *heads, size_t count);

/* Drops the snapshot that has gone unused for longest. False when all are in use. */
bool catalog_evict(map_catalog *catalog);

/* The mark outlasts eviction, or else asking about maps would keep loading them in turn. */
void catalog_mark_indexed(map_catalog *catalog, const map_head *head);
/* Whether it is marked, and no index for another kind of mover is on its way. */
bool catalog_is_indexed(map_catalog *catalog, const map_head *head);
/* Whether the map was indexed and then evicted: only a query should bring it back. */
bool catalog_is_at_rest(map_catalog *catalog, const char *name);
