/* What the four problems share in reading their grids. */
#include "solver/problems/alphabet.h"

maze_status landmark_place(maze_workspace *workspace, landmark *mark, maze_point at) {
    if (mark->is_found)
        return workspace_fail_at(workspace, MAZE_INVALID_GRID, at,
                                 "This is a second '%c'; the grid needs exactly one %s",
                                 mark->symbol, mark->meaning);
    mark->is_found = true;
    mark->at = at;
    return MAZE_OK;
}

maze_status landmark_require(maze_workspace *workspace, const landmark *mark) {
    if (mark->is_found) return MAZE_OK;
    return workspace_fail(workspace, MAZE_INVALID_GRID, "grid", -1,
                          "The grid has no %s; mark it with '%c'", mark->meaning, mark->symbol);
}

maze_status alphabet_refuse(maze_workspace *workspace, maze_point at, const char *alphabet) {
    return workspace_fail_at(workspace, MAZE_UNKNOWN_SYMBOL, at, "Use %s", alphabet);
}

maze_status alphabet_read_pair(maze_workspace *workspace, maze_rows grid, const char pair[3],
                               const char *alphabet, bitmap *bits) {
    symbol_scan scan;
    MAZE_TRY(symbol_scan_begin(workspace, &workspace->scratch, grid,
                               symbol_set_of((char[]){pair[0], 0}), symbol_set_of(pair), &scan));
    maze_point at;
    uint8_t symbol;
    if (symbol_scan_next(workspace, &scan, &at, &symbol))
        return alphabet_refuse(workspace, at, alphabet);
    *bits = scan.bits;
    return MAZE_OK;
}
