/* Adds what the pipeline found out, and the stats. */
#include "api/pipeline/reply.h"

#include "api/drawing/draw.h"
#include "api/maps/snapshot.h"

buffer *reply_open(const question *asked) {
    json_put(&asked->call->reply->body, "{");
    return &asked->call->reply->body;
}

static void write_snapped(buffer *out, const map_description *map, const snap_moves *moves) {
    json_put(out, "[");
    for (size_t i = 0; i < moves->count; i++) {
        answer_open_portal(out, map, moves->items[i].from, moves->items[i].to);
        json_put(out, "}");
    }
    json_put(out, "]");
}

api_code reply_close(const question *asked, uint64_t visited) {
    buffer *out = &asked->call->reply->body;
    if (asked->snap >= 0) write_snapped(json_key(out, "snapped"), &asked->map, &asked->snapped);
    if (asked->file.format) {
        json_put(json_key(out, "read_as"), "{");
        json_write_text(json_key(out, "format"), asked->file.found.format);
        if (asked->map.has_origin) json_write_point(json_key(out, "origin"), asked->map.origin);
        ends_write(out, &asked->map, &asked->ends);
        json_put(out, "}");
    }
    if (asked->snapshot)
        json_write_whole(json_key(out, "map_version"), asked->snapshot->head.version);
    json_put(json_key(out, "stats"), "{");
    json_write_whole(json_key(out, "width"), (uint64_t)asked->map.spec.grid.width);
    json_write_whole(json_key(out, "height"), (uint64_t)map_floor_height(&asked->map));
    if (map_has_floors(&asked->map))
        json_write_whole(json_key(out, "floors"), (uint64_t)asked->map.spec.floors);
    json_write_whole(json_key(out, "visited"), visited);
    json_write_distance(json_key(out, "solve_us"), (double)asked->nanoseconds / 1000);
    json_put(out, "}}\n");
    return API_OK;
}

api_code reply_draw(const question *asked, scene picture) {
    picture.map = &asked->map;
    picture.edits = asked->input.cells;
    picture.blocked = asked->mover.block;
    return scene_draw(asked->call, &picture);
}
