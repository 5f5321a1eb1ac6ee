/* GET /healthz and /readyz: to answer at all is to be well. */
#include "api/endpoints/endpoints.h"
#include "api/json/writer.h"

api_code endpoint_health(api_call *call) {
    json_put(&call->reply->body, "{\"status\":\"ok\"}\n");
    return API_OK;
}
