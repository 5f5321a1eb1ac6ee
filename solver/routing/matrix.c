/* Distances between two lists of points: one one-to-many search for each point of the shorter list.
 */
#include "solver/engine/engine.h"
#include "solver/grid/checks.h"
#include "solver/index/index.h"
#include "solver/rules/rules.h"
#include "solver/team.h"

#include <maze/routing.h>

enum { CELLS_WORTH_A_THREAD = 1 << 16 };

typedef struct {
    const maze_site *site;
    search_sense sense;
    bool only_on_blocks; /* leaves out the sources that stand on none */
    maze_points roots, ends;
    size_t root_stride, end_stride; /* in `distances` */
    double *distances;
} matrix_job;

static maze_status fill_line(const matrix_job *job, engine *searches, size_t index,
                             maze_point *awaited) {
    const search_planes *planes = &searches->planes;
    const maze_point root = job->roots.items[index], *ends = job->ends.items;
    size_t count = 0;
    if (ground_is_open(planes->ground, root)) {
        const uint32_t island = site_island(job->site, root);
        for (size_t i = 0; i < job->ends.count; i++)
            if (ground_is_open(planes->ground, ends[i]) &&
                site_island(job->site, ends[i]) == island)
                awaited[count++] = ends[i];
    }
    const one_to_many query = {.roots = {&root, 1},
                               .sense = job->sense,
                               .limit = INFINITY,
                               .targets = {awaited, count},
                               .keeps_ground = true};
    if (count) MAZE_TRY(engine_one_to_many(searches, query));
    double *line = job->distances + index * job->root_stride;
    for (size_t i = 0, next = 0; i < job->ends.count; i++) {
        const bool was_awaited = next < count && point_equal(awaited[next], ends[i]);
        next += was_awaited;
        line[i * job->end_stride] =
            was_awaited ? planes_cost(planes, ends[i]) / planes->ground->scale : INFINITY;
    }
    return workspace_poll(planes->workspace);
}

static maze_status fill_lines(maze_workspace *workspace, team_tasks *tasks, void *context,
                              uint64_t *visited) {
    const matrix_job *job = context;
    maze_point *awaited = scratch_take(workspace, job->ends.count, sizeof *awaited);
    if (!awaited) return MAZE_NO_MEMORY;
    engine searches;
    MAZE_TRY(engine_init(&searches, workspace, job->site));
    for (size_t i, end; team_claim(tasks, &i, &end);) {
        for (; i < end; i++) {
            const bool lifts = job->sense == FORWARD &&
                               mover_stands_on_block(&searches.mover, job->roots.items[i]);
            if (!lifts && job->only_on_blocks) continue;
            const maze_points standing = {&job->roots.items[i], lifts};
            MAZE_TRY(mover_ground_lift(&searches.mover, standing, true));
            MAZE_TRY(fill_line(job, &searches, i, awaited));
            MAZE_TRY(mover_ground_lift(&searches.mover, standing, false));
        }
    }
    *visited += searches.planes.visited;
    return MAZE_OK;
}

static maze_status fill_rows_by_rules(maze_workspace *workspace, team_tasks *tasks, void *context,
                                      uint64_t *visited) {
    const matrix_job *job = context;
    rulebook rules;
    engine searches;
    MAZE_TRY(rules_init(&rules, &searches, workspace, job->site, (maze_route_options){0}));
    for (size_t i, end; team_claim(tasks, &i, &end);) {
        for (; i < end; i++) {
            const maze_points standing = {&job->roots.items[i], 1};
            MAZE_TRY(workspace_poll(workspace));
            MAZE_TRY(mover_ground_lift(&searches.mover, standing, true));
            MAZE_TRY(rules_distances(&rules, *standing.items, job->ends,
                                     job->distances + i * job->root_stride));
            MAZE_TRY(mover_ground_lift(&searches.mover, standing, false));
        }
    }
    *visited += searches.planes.visited;
    return MAZE_OK;
}

static maze_status search_lines(maze_workspace *workspace, matrix_job job, uint64_t *visited) {
    const size_t grain =
        1 + CELLS_WORTH_A_THREAD / (ground_cell_count(job.site->ground) + job.ends.count);
    team_work *fill = site_has_memory(job.site) ? fill_rows_by_rules : fill_lines;
    return team_run(workspace, job.roots.count, grain, fill, &job, visited);
}

static maze_status find_matrix(maze_workspace *workspace, const maze_site *site,
                               maze_points sources, maze_points targets, maze_matrix *matrix) {
    MAZE_TRY(check_points(workspace, &site->ground->open, sources, "sources"));
    MAZE_TRY(check_points(workspace, &site->ground->open, targets, "targets"));
    MAZE_TRY(check_mover(workspace, site));
    MAZE_TRY(check_rules(workspace, site, (maze_route_options){0}));
    double *distances = result_take(workspace, sources.count, targets.count * sizeof *distances);
    if (!distances) return MAZE_NO_MEMORY;
    *matrix = (maze_matrix){distances, 0};
    if (!sources.count || !targets.count) return MAZE_OK;

    if (site_has_memory(site))
        return search_lines(
            workspace,
            (matrix_job){site, FORWARD, false, sources, targets, targets.count, 1, distances},
            &matrix->visited);
    maze_ground keyless;
    const maze_site plain = site_without_memory(site, false, &keyless);
    site = &plain;
    const question asked = {ASK_MATRIX,         site->ground, index_for_hierarchy(site),
                            .sources = sources, targets,      .terrain = index_terrain(site)};
    const search_method method = method_choose(workspace, &asked, 0);
    if (method == METHOD_TERRAIN)
        return terrain_matrix(workspace, asked.terrain, sources, targets, distances,
                              &matrix->visited);
    if (method == METHOD_HIERARCHY) {
        MAZE_TRY(hierarchy_matrix(workspace, asked.index->graph, sources, targets, distances,
                                  &matrix->visited));
        for (size_t i = 0; site->ground->cheapest != 1 && i < sources.count * targets.count; i++)
            distances[i] *= site->ground->cheapest;
        return MAZE_OK;
    }
    const bool by_columns = targets.count < sources.count;
    const matrix_job rows = {site,    FORWARD,       by_columns, sources,
                             targets, targets.count, 1,          distances};
    const matrix_job columns = {site,    BACKWARD, false,         targets,
                                sources, 1,        targets.count, distances};
    if (by_columns) MAZE_TRY(search_lines(workspace, columns, &matrix->visited));
    /* A source that stands on a block has a ground of its own, which no column's one-to-many search
     * saw. */
    if (by_columns && !site->mover.block.count) return MAZE_OK;
    return search_lines(workspace, rows, &matrix->visited);
}

maze_status maze_matrix_find(maze_workspace *workspace, const maze_site *site, maze_points sources,
                             maze_points targets, maze_matrix *matrix) {
    return workspace_finish(workspace, find_matrix(workspace, site, sources, targets, matrix));
}
