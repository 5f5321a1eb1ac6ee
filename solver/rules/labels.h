/* The states that a search has reached, each with its cost and the way there. */
#pragma once

#include "solver/list.h"
#include "solver/workspace.h"

typedef struct {
    double cost; /* times the ground's scale */
    uint32_t node, parent;
    uint32_t next;   /* among the labels of its node */
    uint32_t memory; /* of walls broken, their count; of keys, the set held */
    uint8_t facing;  /* UNFACED if it came by a jump */
    bool is_dropped; /* another is at least as good */
    bool by_passage; /* it lies a whole passage from its parent, and not one move */
} label;

enum { NO_LABEL = 0, LABELS_PER_PAGE = 256, HEADS_PER_PAGE = 1024 };

/* Both kinds of page are made on first use and never move. Zeroed, it is ready for labels_clear. */
typedef struct {
    maze_workspace *workspace;
    LIST_OF(label *) pages;
    uint32_t count;
    uint32_t **heads; /* pages of each node's first label; those not in use are all `blank` */
    uint32_t *blank;
    LIST_OF(uint32_t) used_heads;
    LIST_OF(uint32_t *) spare_heads;
} label_store;

maze_status labels_clear(label_store *labels, maze_workspace *workspace, uint32_t node_count);

/* For the two functions below. False when out of memory. */
bool labels_add_page(label_store *labels);
bool labels_add_heads(label_store *labels, uint32_t node);

static inline label *label_at(const label_store *labels, uint32_t id) {
    return &labels->pages.items[id / LABELS_PER_PAGE][id % LABELS_PER_PAGE];
}

static inline uint32_t labels_first(const label_store *labels, uint32_t node) {
    return labels->heads[node / HEADS_PER_PAGE][node % HEADS_PER_PAGE];
}

/* Where the node's list begins, to be written. NULL when out of memory. */
static inline uint32_t *labels_head(label_store *labels, uint32_t node) {
    uint32_t *const *page = &labels->heads[node / HEADS_PER_PAGE];
    if (*page == labels->blank && !labels_add_heads(labels, node)) return NULL;
    return &(*page)[node % HEADS_PER_PAGE];
}

/* NO_LABEL when out of memory. */
static inline uint32_t labels_add(label_store *labels, label added) {
    if (labels->count / LABELS_PER_PAGE == labels->pages.count && !labels_add_page(labels))
        return NO_LABEL;
    *label_at(labels, labels->count) = added;
    return labels->count++;
}
