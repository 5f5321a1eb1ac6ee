/* Builds snapshots and frees them with their last reference. */
#include "api/maps/snapshot.h"

#include "api/maps/content.h"

#include <stdlib.h>

static api_code pack_ground(map_snapshot *snapshot, api_error *error) {
    maze_workspace_options options = {.allocator = memory_allocator(&snapshot->memory)};
    maze_workspace *workspace = maze_workspace_create(&options);
    if (!workspace) return memory_fail(&snapshot->memory, error);
    maze_status status = maze_ground_create(workspace, &snapshot->spec, &snapshot->ground);
    api_code code = API_OK;
    if (status == MAZE_NO_MEMORY)
        code = memory_fail(&snapshot->memory, error);
    else if (status != MAZE_OK)
        code = api_fail(error, API_STORE_UNAVAILABLE, "The stored map is damaged: %s",
                        maze_workspace_error(workspace)->message);
    maze_workspace_destroy(workspace);
    return code;
}

api_code snapshot_create(const maze_ground_spec *source, map_edits edits, memory_account *requester,
                         map_snapshot **created, api_error *error) {
    map_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) return memory_fail(requester, error);
    snapshot->references = 1;
    snapshot->memory.budget = requester->budget;
    snapshot->content.account = &snapshot->memory;
    api_code code = map_content_build(source, edits, &snapshot->content, &snapshot->spec, error);
    if (code == API_OK) code = pack_ground(snapshot, error);
    if (code == API_OK) {
        *created = snapshot;
        return API_OK;
    }
    if (snapshot->memory.refused) {
        requester->refused = requester->held + snapshot->memory.refused;
        code = memory_fail(requester, error);
    }
    snapshot_release(snapshot);
    return code;
}

map_snapshot *snapshot_retain(map_snapshot *snapshot) {
    snapshot->references++;
    return snapshot;
}

void snapshot_release(map_snapshot *snapshot) {
    if (!snapshot || --snapshot->references > 0) return;
    if (snapshot->index) maze_index_destroy(snapshot->index);
    if (snapshot->ground) maze_ground_destroy(snapshot->ground);
    arena_free(&snapshot->content);
    free(snapshot);
}
