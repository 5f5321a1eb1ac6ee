/* Checks a recipe, stakes out the plot, and has it planned and furnished. */
#include "solver/generate/plot.h"

enum { LEAST_BORDERED_SIDE = 5 };

static maze_status check_side(maze_workspace *workspace, const char *name, int32_t side) {
    if (side >= 1 && side <= MAZE_MAX_SIDE) return MAZE_OK;
    return workspace_fail(workspace, side < 1 ? MAZE_INVALID_VALUE : MAZE_TOO_LARGE, name, -1,
                          "The %s is %d; it must be from 1 to %d.", name, side, MAZE_MAX_SIDE);
}

static maze_status check_recipe(maze_workspace *workspace, const maze_recipe *recipe) {
    if ((unsigned)recipe->kind > MAZE_KIND_ROUTE)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "kind", -1, "Give a maze_kind.");
    if ((unsigned)recipe->style > MAZE_STYLE_SCATTER)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "style", -1, "Give a maze_style.");
    MAZE_TRY(check_side(workspace, "width", recipe->width));
    MAZE_TRY(check_side(workspace, "height", recipe->height));
    int64_t area = (int64_t)recipe->width * recipe->height;
    if (area < 2)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "width", -1,
                              "One cell cannot hold a start and a goal; ask for at least two.");
    if (area > MAZE_MAX_CELLS)
        return workspace_fail(workspace, MAZE_TOO_LARGE, "width", -1,
                              "A maze may have at most %d cells.", MAZE_MAX_CELLS);
    return MAZE_OK;
}

static void stake_axis(int32_t side, bool wants_border, int32_t *first, int32_t *last) {
    *first = wants_border && side >= LEAST_BORDERED_SIDE;
    *last = *first + (side - 1 - 2 * *first) / 2 * 2;
}

/* The start is near the top left and the goal near the bottom right. */
static void place_ends(plot *land, bool start_in_corner) {
    maze_point none = {0, 0};
    maze_point slack = {(land->last.x - land->first.x) / 8, (land->last.y - land->first.y) / 8};
    maze_point in = plot_random_point(land, none, start_in_corner ? none : slack);
    land->start = (maze_point){land->first.x + 2 * in.x, land->first.y + 2 * in.y};
    in = plot_random_point(land, none, slack);
    land->goal = (maze_point){land->last.x - 2 * in.x, land->last.y - 2 * in.y};
}

static maze_status generate(maze_workspace *workspace, const maze_recipe *recipe,
                            maze_generated *maze) {
    MAZE_TRY(check_recipe(workspace, recipe));
    plot land = {.workspace = workspace,
                 .width = recipe->width,
                 .height = recipe->height,
                 .random = recipe->seed};
    land.cells = result_take(workspace, plot_area(&land), 1);
    const char **rows = result_take(workspace, land.height, sizeof *rows);
    if (!land.cells || !rows) return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < land.height; y++) rows[y] = plot_cell(&land, (maze_point){0, y});

    /* The portal maze's judge always starts in the very corner, so there is no border. */
    bool from_corner = recipe->kind == MAZE_KIND_PORTAL;
    stake_axis(land.width, !from_corner, &land.first.x, &land.last.x);
    stake_axis(land.height, !from_corner, &land.first.y, &land.last.y);
    place_ends(&land, from_corner);

    /* With a single post, only scatter can lead to a goal elsewhere. */
    bool one_post = land.width < 3 && land.height < 3;
    if (one_post) land.goal = (maze_point){land.width - 1, land.height - 1};
    MAZE_TRY(plot_plan(&land, one_post ? MAZE_STYLE_SCATTER : recipe->style));

    *maze = (maze_generated){
        .grid = {rows, land.width, land.height}, .start = land.start, .goal = land.goal};
    return plot_furnish(&land, recipe->kind, maze);
}

maze_status maze_generate(maze_workspace *workspace, const maze_recipe *recipe,
                          maze_generated *maze) {
    return workspace_finish(workspace, generate(workspace, recipe, maze));
}
