/* A sheet as PNG. */
#include "api/drawing/canvas.h"
#include "api/drawing/forms.h"
#include "api/formats/png_context.h"

#include <zlib.h>

static int append(spng_ctx *context, void *out, void *bytes, size_t size) {
    (void)context;
    buffer_append(out, bytes, size);
    return ((buffer *)out)->failed ? SPNG_IO_ERROR : 0;
}

static bool encode(spng_ctx *context, canvas image, buffer *out) {
    struct spng_ihdr header = {.width = image.width,
                               .height = image.height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    size_t size = (size_t)image.width * image.height * sizeof(pixel);
    return !spng_set_png_stream(context, append, out) && !spng_set_ihdr(context, &header) &&
           !spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, Z_BEST_SPEED) &&
           !spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING) &&
           !spng_encode_image(context, image.pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
}

api_code form_write_png(api_call *call, const sheet *page) {
    canvas image;
    API_TRY(canvas_paint(call, page, &image));
    spng_ctx *context = png_context_create(call, SPNG_CTX_ENCODER);
    bool written = context && encode(context, image, &call->reply->body);
    spng_ctx_free(context);
    /* The image is valid as it is made, so nothing but memory can fail. */
    return written ? API_OK : api_call_out_of_memory(call);
}
