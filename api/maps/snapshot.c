/* Builds snapshots and frees them with their last reference. */
#include "api/maps/snapshot.h"

#include "api/clock.h"
#include "api/frame.h"
#include "api/symbols/paint.h"

typedef struct shared_rows {
    atomic_size_t references;
    memory_account memory;
    size_t size;
    char cells[];
} shared_rows;

/* They get an account of their own, since they may outlive the snapshot's. */
static char *create_rows(void *context, size_t size) {
    map_snapshot *snapshot = context;
    memory_account *beside = &snapshot->memory;
    memory_account own = {beside->budget, .borrowed = beside->held + beside->borrowed,
                          .lasting = true};
    shared_rows *rows = snapshot->rows = memory_allocate(&own, sizeof *rows + size);
    beside->refused = own.refused;
    if (!rows) return NULL;
    *rows = (shared_rows){.references = 1, .memory = own, .size = size};
    beside->borrowed += own.held;
    return rows->cells;
}

static void release_rows(shared_rows *rows) {
    if (rows && --rows->references == 0)
        memory_release(&rows->memory, rows, sizeof *rows + rows->size);
}

static api_code refuse(const memory_account *own, memory_account *requester, api_error *error) {
    requester->refused = own->refused;
    return memory_fail(requester, error);
}

static api_code copy_map(map_snapshot *snapshot, shared_rows *earlier,
                         const map_description *source, map_edits edits, api_error *error) {
    row_block block = {earlier ? earlier->cells : NULL, create_rows, snapshot};
    API_TRY(map_copy_sharing(source, edits, &snapshot->content, &block, &snapshot->map, error));
    if (earlier && block.cells == earlier->cells) {
        earlier->references++;
        snapshot->rows = earlier;
    }
    return API_OK;
}

/* Past so many edited rows, all are packed anew. */
enum { MOST_REPACKED_ROWS = 256 };

static maze_status pack(maze_workspace *workspace, map_snapshot *snapshot,
                        const maze_ground *before, map_edits edits) {
    int32_t rows[MOST_REPACKED_ROWS];
    size_t count = 0;
    for (size_t i = 0; before && i < edits.count; i++) {
        for (int32_t y = edits.items[i].at.y; before && y <= edits.items[i].to.y; y++) {
            if (count == MOST_REPACKED_ROWS)
                before = NULL;
            else if (!count || rows[count - 1] != y)
                rows[count++] = y;
        }
    }
    const maze_ground_spec *spec = &snapshot->map.spec;
    return before ? maze_ground_repack(workspace, before, spec, rows, count, &snapshot->ground)
                  : maze_ground_create(workspace, spec, &snapshot->ground);
}

static api_code explain(map_snapshot *snapshot, maze_status status, const maze_error *fault,
                        api_error *error) {
    if (status == MAZE_NO_MEMORY) return memory_fail(&snapshot->memory, error);
    if (status == MAZE_UNKNOWN_SYMBOL) return map_refuse_symbol(&snapshot->map, fault->at, error);
    return api_error_from_solver(error, fault);
}

static api_code pack_ground(map_snapshot *snapshot, const maze_ground *before, map_edits edits,
                            api_error *error) {
    maze_workspace_options options = {.allocator = memory_allocator(&snapshot->memory)};
    maze_workspace *workspace = maze_workspace_create(&options);
    if (!workspace) return memory_fail(&snapshot->memory, error);
    maze_status status = pack(workspace, snapshot, before, edits);
    api_code code = status == MAZE_OK
                        ? API_OK
                        : explain(snapshot, status, maze_workspace_error(workspace), error);
    maze_workspace_destroy(workspace);
    return code;
}

api_code snapshot_create_after(map_snapshot *before, const map_description *source, map_edits edits,
                               memory_account *requester, map_snapshot **created,
                               api_error *error) {
    memory_account own = {.budget = requester->budget,
                          .borrowed = requester->held + requester->borrowed,
                          .lasting = true};
    map_snapshot *snapshot = memory_allocate(&own, sizeof *snapshot);
    if (!snapshot) return refuse(&own, requester, error);
    *snapshot =
        (map_snapshot){.references = 1, .memory = own, .content = memory_arena(&snapshot->memory)};
    index_set_init(&snapshot->indexes, before ? &before->indexes : NULL, clock_milliseconds());
    const bool only_cells_change = before && source == &before->map;
    api_code code =
        copy_map(snapshot, only_cells_change ? before->rows : NULL, source, edits, error);
    if (code == API_OK)
        code = pack_ground(snapshot, only_cells_change ? before->ground : NULL, edits, error);
    if (code == API_OK) {
        snapshot->memory.borrowed = 0;
        *created = snapshot;
        return API_OK;
    }
    if (snapshot->memory.refused) code = refuse(&snapshot->memory, requester, error);
    snapshot_release(snapshot);
    return code;
}

api_code snapshot_create(const map_description *source, map_edits edits, memory_account *requester,
                         map_snapshot **created, api_error *error) {
    return snapshot_create_after(NULL, source, edits, requester, created, error);
}

size_t snapshot_size(const map_snapshot *snapshot) {
    return snapshot->memory.held + (snapshot->rows ? snapshot->rows->memory.held : 0) +
           snapshot->indexes.size;
}

map_snapshot *snapshot_retain(map_snapshot *snapshot) {
    snapshot->references++;
    return snapshot;
}

void snapshot_release(map_snapshot *snapshot) {
    if (!snapshot || --snapshot->references > 0) return;
    index_set_free(&snapshot->indexes);
    release_rows(snapshot->rows);
    maze_ground_destroy(snapshot->ground);
    arena_free(&snapshot->content);
    memory_release(&snapshot->memory, snapshot, sizeof *snapshot);
}
