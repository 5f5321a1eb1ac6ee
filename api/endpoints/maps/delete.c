/* DELETE /v1/maps/{name}. */
#include "api/endpoints/endpoints.h"
#include "api/maps/manage.h"

static api_code delete_map(map_change *change, void *context) {
    (void)context;
    return map_change_delete(change);
}

api_code endpoint_map_delete(api_call *call) {
    call->reply->status = 204;
    call->reply->content_type = NULL;
    return map_change_run(call, false, delete_map, NULL);
}
