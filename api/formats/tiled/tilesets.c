/* Reads tilesets and templates. A path only picks among the files that were sent. */
#include "api/formats/tiled/tilesets.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct tiled_further_file {
    const api_file *sent;
    const char *path; /* as the map itself names it, or NULL */
    const tiled_tileset *tileset;
    tiled_template template;
} further_file;

/* Before Tiled 1.2, tiles were the members of an object, named by their ids. */
static bool read_tile_id(const cJSON *tile, uint32_t *id) {
    int64_t number = 0;
    uint64_t digits = 0;
    bool read = tile->string ? !*text_read_digits(tile->string, &digits) && digits <= TILED_ID_MASK
                             : tiled_whole(tiled_member(tile, "id"), 0, TILED_ID_MASK, &number);
    *id = (uint32_t)(tile->string ? digits : (uint64_t)number);
    return read;
}

static tiled_tile describe_tile(const cJSON *tile) {
    const cJSON *image = tiled_member(tile, "image");
    return (tiled_tile){.traits = tiled_traits_of(tile),
                        .size = cJSON_IsObject(image)
                                    ? tiled_pair(image, "width", "height")
                                    : tiled_pair(tile, "imagewidth", "imageheight")};
}

static tiled_tile describe_old_properties(const cJSON *properties) {
    return (tiled_tile){.traits = {"", properties}};
}

static bool add_tiles(arena *pool, tiled_tileset *tileset, const cJSON *list,
                      tiled_tile (*describe)(const cJSON *item)) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        tiled_tile tile = describe(item);
        if (read_tile_id(item, &tile.id) && !LIST_PUSH(pool, &tileset->tiles, tile)) return false;
    }
    return true;
}

/* For tiles and ranges, which both begin with an id. */
static int compare_ids(const void *left, const void *right) {
    uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    return (one > other) - (one < other);
}

/* Old files keep a tile's class and its properties apart. */
static void sort_and_merge(tiled_tileset *tileset) {
    tiled_tile *tiles = tileset->tiles.items;
    if (!tileset->tiles.count) return;
    qsort(tiles, tileset->tiles.count, sizeof *tiles, compare_ids);
    tiled_tile *last = tiles;
    for (const tiled_tile *next = tiles + 1; next < tiles + tileset->tiles.count; next++) {
        if (next->id != last->id) *++last = *next;
        if (*next->traits.class_name) last->traits.class_name = next->traits.class_name;
        if (next->traits.properties) last->traits.properties = next->traits.properties;
        if (next->size.x) last->size = next->size;
    }
    tileset->tiles.count = (size_t)(last - tiles) + 1;
}

static api_code add_tileset(tiled_library *library, const cJSON *object, const char *absent_file,
                            const tiled_tileset **added) {
    arena *pool = &library->call->scratch;
    tiled_tileset *tileset = arena_allocate(pool, 1, sizeof *tileset);
    if (!tileset) return api_call_out_of_memory(library->call);
    *tileset =
        (tiled_tileset){absent_file, .tile_size = tiled_pair(object, "tilewidth", "tileheight"),
                        .tile_offset = tiled_pair(tiled_member(object, "tileoffset"), "x", "y"),
                        .alignment = tiled_text(object, "objectalignment")};
    if (!add_tiles(pool, tileset, tiled_member(object, "tiles"), describe_tile) ||
        !add_tiles(pool, tileset, tiled_member(object, "tileproperties"),
                   describe_old_properties) ||
        !LIST_PUSH(pool, &library->tilesets, tileset))
        return api_call_out_of_memory(library->call);
    sort_and_merge(tileset);
    *added = tileset;
    return API_OK;
}

/* What is known so far of the file that a path names; NULL if it was not sent. A template's paths
 * start from its own folder, so only the map's show that two files are meant. */
static api_code find_file(tiled_library *library, const char *path, bool is_from_map,
                          further_file **found) {
    api_call *call = library->call;
    const api_file *file;
    *found = NULL;
    API_TRY(map_source_find(call, library->source, path, &file));
    if (!file) return API_OK;
    if (!library->files)
        library->files = arena_allocate_zeroed(&call->scratch, library->source->file_count,
                                               sizeof *library->files);
    if (!library->files) return api_call_out_of_memory(call);
    further_file *notes = *found = &library->files[file - library->source->files];
    notes->sent = file;
    if (is_from_map && !notes->path) notes->path = path;
    if (!is_from_map || strcmp(notes->path, path) == 0) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "The Tiled map names both \"%.120s\" and \"%.120s\", but one file came for the "
                    "two. " MAP_SOURCE_FOLDER_ADVICE,
                    notes->path, path);
}

/* `sign` is a member that every file of that kind has. */
static api_code parse_file(api_call *call, const api_file *file, const char *kind, const char *sign,
                           const cJSON **document) {
    char subject[128];
    snprintf(subject, sizeof subject, "The Tiled %s \"%.80s\"", kind, file->name);
    API_TRY(tiled_parse(call, map_file_bytes(file), subject, document));
    if (tiled_member(*document, sign) && !tiled_member(*document, "layers")) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "The map names \"%.80s\" as a Tiled %s, but the file of that name is none.",
                    file->name, kind);
}

static api_code find_tileset(tiled_library *library, const cJSON *object, bool is_from_map,
                             const tiled_tileset **tileset) {
    const char *path = tiled_text(object, "source");
    further_file *notes;
    API_TRY(find_file(library, path, is_from_map, &notes));
    if (!notes) return add_tileset(library, object, *path ? path : NULL, tileset);
    if (!notes->tileset) {
        API_TRY(parse_file(library->call, notes->sent, "tileset", "tilewidth", &object));
        API_TRY(add_tileset(library, object, NULL, &notes->tileset));
    }
    *tileset = notes->tileset;
    return API_OK;
}

static api_code read_range(tiled_library *library, const cJSON *object, bool is_from_map,
                           tiled_id_range *range) {
    int64_t first;
    if (!tiled_whole(tiled_member(object, "firstgid"), 1, TILED_ID_MASK, &first))
        return api_fail(
            library->call->error, API_INVALID_GRID,
            "The Tiled tileset \"%.60s\" needs a \"firstgid\" from 1. Export the map again.",
            tiled_text(object, "name"));
    range->first = (uint32_t)first;
    return find_tileset(library, object, is_from_map, &range->tileset);
}

api_code tiled_read_tilesets(tiled_library *library, const cJSON *map, tiled_id_ranges *ids) {
    const cJSON *object, *objects = tiled_member(map, "tilesets");
    size_t count = 0;
    tiled_id_range *ranges = arena_allocate(&library->call->scratch,
                                            (size_t)cJSON_GetArraySize(objects), sizeof *ranges);
    if (!ranges) return api_call_out_of_memory(library->call);
    cJSON_ArrayForEach(object, objects) {
        API_TRY(read_range(library, object, true, &ranges[count++]));
    }
    qsort(ranges, count, sizeof *ranges, compare_ids);
    *ids = (tiled_id_ranges){ranges, count};
    return API_OK;
}

static api_code parse_template(tiled_library *library, const api_file *file,
                               tiled_template *template) {
    const cJSON *document;
    API_TRY(parse_file(library->call, file, "template", "object", &document));
    template->object = tiled_member(document, "object");
    const cJSON *tileset = tiled_member(document, "tileset");
    if (!tileset) return API_OK;
    tiled_id_range *range = arena_allocate(&library->call->scratch, 1, sizeof *range);
    if (!range) return api_call_out_of_memory(library->call);
    template->ids = (tiled_id_ranges){range, 1};
    return read_range(library, tileset, false, range);
}

api_code tiled_read_template(tiled_library *library, const char *path, tiled_template *template) {
    further_file *notes;
    *template = (tiled_template){0};
    API_TRY(find_file(library, path, true, &notes));
    if (!notes) return API_OK;
    if (!notes->template.object) API_TRY(parse_template(library, notes->sent, &notes->template));
    *template = notes->template;
    return API_OK;
}

const tiled_tileset *tiled_find_tile(tiled_id_ranges ids, uint32_t id, const tiled_tile **tile) {
    size_t after = 0; /* the first range that begins past the id */
    for (size_t end = ids.count; after < end;) {
        size_t middle = (after + end) / 2;
        if (ids.items[middle].first <= id)
            after = middle + 1;
        else
            end = middle;
    }
    *tile = NULL;
    if (!after) return NULL;
    const tiled_tileset *tileset = ids.items[after - 1].tileset;
    id -= ids.items[after - 1].first;
    if (tileset->tiles.count)
        *tile =
            bsearch(&id, tileset->tiles.items, tileset->tiles.count, sizeof **tile, compare_ids);
    return tileset;
}

api_code tiled_refuse_absent(api_call *call, const char *path) {
    return api_fail(call->error, API_INVALID_GRID,
                    "This reading of the Tiled map needs \"%.200s\", which says what some of its "
                    "tiles or objects are. Send that file with the map (with curl, one -F "
                    "file=@NAME for each), or have Tiled embed tilesets and detach templates.",
                    path);
}
