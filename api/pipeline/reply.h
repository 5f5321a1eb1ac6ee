/* What every solving reply has round its answer. */
#pragma once

#include "api/pipeline/question.h"

/* A JSON reply begins and ends with these, and a drawing ends with the last. */
buffer *reply_open(const question *asked);
api_code reply_close(const question *asked, uint64_t visited);
api_code reply_draw(const question *asked, scene picture);
