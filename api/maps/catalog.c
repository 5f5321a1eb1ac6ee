/* A tree for finding entries and a list for ageing them. Snapshots are released, and so perhaps
 * freed, only after the lock has been let go. */
#include "api/maps/catalog.h"

#include "api/maps/name_tree.h"

#include <stdlib.h>

typedef struct catalog_entry {
    char name[MAP_NAME_MAX + 1];
    uint64_t stamp;
    map_snapshot *snapshot; /* NULL once evicted */
    bool indexed;
    TAILQ_ENTRY(catalog_entry) link;
} catalog_entry;

void catalog_init(map_catalog *catalog) {
    *catalog = (map_catalog){.lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&catalog->by_use);
    TAILQ_INIT(&catalog->evicted);
}

static struct catalog_entries *list_of(map_catalog *catalog, const catalog_entry *entry) {
    return entry->snapshot ? &catalog->by_use : &catalog->evicted;
}

static void retire(map_snapshot *snapshot) {
    if (snapshot) snapshot->retired = true;
    snapshot_release(snapshot);
}

static catalog_entry *find_version(map_catalog *catalog, const map_head *head) {
    catalog_entry *entry = name_tree_find(&catalog->by_name, head->name);
    return entry && entry->stamp == head->stamp ? entry : NULL;
}

map_snapshot *catalog_find(map_catalog *catalog, const char *name) {
    pthread_mutex_lock(&catalog->lock);
    catalog_entry *entry = name_tree_find(&catalog->by_name, name);
    map_snapshot *snapshot = entry ? entry->snapshot : NULL;
    if (snapshot) {
        snapshot_retain(snapshot);
        TAILQ_REMOVE(&catalog->by_use, entry, link);
        TAILQ_INSERT_TAIL(&catalog->by_use, entry, link);
    }
    pthread_mutex_unlock(&catalog->lock);
    return snapshot;
}

/* With no memory for an entry, the map is simply loaded again when it is next needed. */
void catalog_put(map_catalog *catalog, map_snapshot *snapshot) {
    const char *name = snapshot->head.name;
    map_snapshot *replaced = NULL;
    pthread_mutex_lock(&catalog->lock);
    catalog_entry *entry = name_tree_find(&catalog->by_name, name);
    if (entry)
        TAILQ_REMOVE(list_of(catalog, entry), entry, link);
    else
        entry = name_tree_add(&catalog->by_name, name, sizeof *entry);
    if (entry) {
        replaced = entry->snapshot;
        entry->snapshot = snapshot_retain(snapshot);
        entry->stamp = snapshot->head.stamp;
        entry->indexed = false;
        TAILQ_INSERT_TAIL(&catalog->by_use, entry, link);
    }
    pthread_mutex_unlock(&catalog->lock);
    retire(replaced);
}

static void free_entry(catalog_entry *entry) {
    retire(entry->snapshot);
    free(entry);
}

void catalog_forget(map_catalog *catalog, const char *name) {
    pthread_mutex_lock(&catalog->lock);
    catalog_entry *entry = name_tree_find(&catalog->by_name, name);
    if (entry) {
        TAILQ_REMOVE(list_of(catalog, entry), entry, link);
        name_tree_remove(&catalog->by_name, name);
    }
    pthread_mutex_unlock(&catalog->lock);
    if (entry) free_entry(entry);
}

void catalog_keep_only(map_catalog *catalog, const map_head *heads, size_t count) {
    struct catalog_entries unconfirmed = TAILQ_HEAD_INITIALIZER(unconfirmed);
    catalog_entry *entry;
    pthread_mutex_lock(&catalog->lock);
    TAILQ_CONCAT(&unconfirmed, &catalog->by_use, link);
    TAILQ_CONCAT(&unconfirmed, &catalog->evicted, link);
    for (size_t i = 0; i < count; i++) {
        if (!(entry = find_version(catalog, &heads[i]))) continue;
        TAILQ_REMOVE(&unconfirmed, entry, link);
        TAILQ_INSERT_TAIL(list_of(catalog, entry), entry, link);
    }
    for (entry = TAILQ_FIRST(&unconfirmed); entry; entry = TAILQ_NEXT(entry, link))
        name_tree_remove(&catalog->by_name, entry->name);
    pthread_mutex_unlock(&catalog->lock);

    for (catalog_entry *next = TAILQ_FIRST(&unconfirmed); (entry = next); free_entry(entry))
        next = TAILQ_NEXT(entry, link);
}

bool catalog_evict(map_catalog *catalog) {
    map_snapshot *idle = NULL;
    pthread_mutex_lock(&catalog->lock);
    catalog_entry *entry = TAILQ_FIRST(&catalog->by_use);
    while (entry && entry->snapshot->references > 1) entry = TAILQ_NEXT(entry, link);
    if (entry) {
        idle = entry->snapshot;
        entry->snapshot = NULL;
        TAILQ_REMOVE(&catalog->by_use, entry, link);
        TAILQ_INSERT_TAIL(&catalog->evicted, entry, link);
    }
    pthread_mutex_unlock(&catalog->lock);
    retire(idle);
    return entry != NULL;
}

void catalog_mark_indexed(map_catalog *catalog, const map_head *head) {
    pthread_mutex_lock(&catalog->lock);
    catalog_entry *entry = find_version(catalog, head);
    if (entry) entry->indexed = true;
    pthread_mutex_unlock(&catalog->lock);
}

bool catalog_is_indexed(map_catalog *catalog, const map_head *head) {
    pthread_mutex_lock(&catalog->lock);
    const catalog_entry *entry = find_version(catalog, head);
    bool indexed =
        entry && entry->indexed && !(entry->snapshot && entry->snapshot->indexes.pending);
    pthread_mutex_unlock(&catalog->lock);
    return indexed;
}

bool catalog_is_at_rest(map_catalog *catalog, const char *name) {
    pthread_mutex_lock(&catalog->lock);
    const catalog_entry *entry = name_tree_find(&catalog->by_name, name);
    bool at_rest = entry && entry->indexed && !entry->snapshot;
    pthread_mutex_unlock(&catalog->lock);
    return at_rest;
}
