/* POST /v1/regions: the parts of the ground within which a mover can go both ways. */
#include "api/endpoints/site.h"

static api_code find_regions(site_request *site, void *context) {
    api_call *call = site->call;
    bool drawn = api_format_is_drawing(call->format);
    bool with_labels = drawn || *(const bool *)context;
    maze_regions regions;
    API_TRY(
        site_check(site, maze_regions_find(call->workspace, &site->site, with_labels, &regions)));
    API_TRY(api_call_check_time(call));
    if (drawn) return site_draw(site, (scene){.labels = regions.labels});
    buffer *out = answer_open(call);
    json_write_whole(json_key(out, "count"), regions.count);
    json_write_wholes(json_key(out, "sizes"), regions.sizes, regions.count);
    if (with_labels)
        json_write_whole_table(json_key(out, "labels"), regions.labels,
                               (size_t)site->spec->grid.width, (size_t)site->spec->grid.height);
    return site_close(site, regions.visited);
}

api_code endpoint_regions(api_call *call) {
    site_request site;
    bool labels = true;
    json_field fields[] = {SITE_FIELDS(&site), JSON_OPTIONAL("labels", json_read_bool, &labels),
                           JSON_END};
    API_TRY(site_read(call, &site, fields));
    return site_run(&site, find_regions, &labels);
}
