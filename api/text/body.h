/* A request's body as text. */
#pragma once

#include "api/call.h"
#include "api/text/text.h"

/* Without its byte-order mark. A zero byte follows it. */
static inline text_span body_text(const api_call *call) {
    const api_request *request = call->request;
    return text_without_byte_order_mark(
        (text_span){request->body_size ? request->body : "", request->body_size});
}

/* Refuses a body that is empty, blank, or in UTF-16. */
api_code body_check(api_call *call);

/* Replaces a body or a file whose lines end in CR alone with a padded copy that has LF. */
api_code body_mend_line_ends(api_call *call, text_span *text);
