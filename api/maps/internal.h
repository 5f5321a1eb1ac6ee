/* What the parts of api/maps share. */
#ifndef API_MAPS_INTERNAL_H
#define API_MAPS_INTERNAL_H

#include "api/maps/catalog.h"
#include "api/maps/chores.h"
#include "api/maps/maps.h"

struct api_maps {
    map_store *store;
    memory_budget *budget;
    map_catalog catalog;
    /* Held from learning what the store has to putting that in the catalog, so that an older
     * version never replaces a newer one. A query for a map in memory does not take it. */
    pthread_mutex_t syncing;
    chores refresher, indexer;
    atomic_uint index_turns;   /* odd while the indexer holds a map */
    atomic_bool memory_wanted; /* tells it to give way */
    bool public_reads;
    size_t key_size;
    char key[];
};

/* A new reference to the map if memory has `min_version` or a later one, or else NULL. */
map_snapshot *maps_find_in_memory(api_maps *maps, const char *name, uint64_t min_version);

/* A new reference to the map. The store is asked only when memory lacks `min_version`, and what
 * it has may still be older. */
api_code maps_obtain(api_maps *maps, const char *name, uint64_t min_version, memory_account *memory,
                     map_snapshot **snapshot, api_error *error);

/* Puts the snapshot in the catalog and has it indexed. Call it with `syncing` held. */
void maps_publish(api_maps *maps, map_snapshot *snapshot);

/* How the store's news reaches the catalog: two observers, and the refresher's job. */
void maps_note_change(void *context, const char *name, uint64_t version);
void maps_recheck(void *context, const map_head *heads, size_t count);
chore_job maps_refresh;

api_code maps_check_name(const char *name, const char *pointer, api_error *error);
api_code maps_check_version(const map_head *head, uint64_t min_version, const char *pointer,
                            api_error *error);
api_code maps_fail_not_found(const char *name, api_error *error);

#define INDEXER_NICENESS 10

/* When to index a new snapshot: once it has gone unedited for a moment. */
int64_t indexer_first_due(void);
/* Gives an index that did not fit another try, if the last one was long enough ago. */
void indexer_retry(api_maps *maps, const map_snapshot *snapshot);
/* Stops the build under way and waits briefly for its memory. False when that brought nothing. */
bool indexer_give_way(api_maps *maps);
chore_job indexer_run;

#endif
