/* The C library's balanced tree, keyed by the string at the start of each item. */
#include "api/maps/name_tree.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

void *name_tree_find(void *const *tree, const char *name) {
    void **node = tfind(name, tree, compare_names);
    return node ? *node : NULL;
}

void *name_tree_add(void **tree, const char *name, size_t item_size) {
    void *item = calloc(1, item_size);
    if (item && tsearch(memcpy(item, name, strlen(name) + 1), tree, compare_names)) return item;
    free(item);
    return NULL;
}

void name_tree_remove(void **tree, const char *name) {
    tdelete(name, tree, compare_names);
}
