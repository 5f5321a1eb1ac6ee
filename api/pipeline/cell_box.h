/* Rectangles of cells, and the order of cells. */
#pragma once

#include <maze/base.h>

/* With both its ends. */
typedef struct {
    int32_t left, top, right, bottom;
} cell_box;

static const cell_box no_cells = {INT32_MAX, INT32_MAX, -1, -1};

static inline void cell_box_add(cell_box *box, maze_point cell) {
    if (cell.x < box->left) box->left = cell.x;
    if (cell.x > box->right) box->right = cell.x;
    if (cell.y < box->top) box->top = cell.y;
    if (cell.y > box->bottom) box->bottom = cell.y;
}

static inline int32_t lesser(int32_t one, int32_t other) {
    return one < other ? one : other;
}

static inline int32_t greater(int32_t one, int32_t other) {
    return one > other ? one : other;
}

/* How many steps along one axis the cell lies outside the box. */
static inline int32_t cell_box_distance(cell_box box, maze_point cell) {
    return greater(greater(greater(box.left - cell.x, cell.x - box.right), 0),
                   greater(box.top - cell.y, cell.y - box.bottom));
}

/* Row by row, as qsort wants it. */
static inline int cells_compare(const void *left, const void *right) {
    const maze_point *one = left, *other = right;
    return one->y == other->y ? one->x - other->x : one->y - other->y;
}
