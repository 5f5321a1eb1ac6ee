/* Serves the playground, the reference page and the OpenAPI file. */
#include "api/endpoints/endpoints.h"
#include "api/web/files.h"

#include <string.h>

const web_file *web_file_find(const char *path) {
    for (size_t i = 0; i < web_file_count; i++)
        if (strcmp(web_files[i].path, path) == 0) return &web_files[i];
    return NULL;
}

api_code endpoint_web(api_call *call) {
    const web_file *file = web_file_find(call->request->path);
    if (!file)
        return api_fail(call->error, API_NOT_FOUND,
                        "There is no such file. The playground is at /, and the API's "
                        "reference at /reference.");
    call->reply->content_type = file->content_type;
    buffer_append(&call->reply->body, file->bytes, file->size);
    return API_OK;
}
