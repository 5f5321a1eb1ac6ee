/* The tiles of a layer or a chunk: a list of numbers, or base64 of little-endian words that may be
 * compressed. Nothing is unpacked past the size that the piece declares. */
#include "api/formats/tiled/data.h"

#include "api/json/values.h"

#include <inttypes.h>
#include <nettle/base64.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tiles are unpacked straight to words");

static size_t tile_count(const tiled_piece *piece) {
    return (size_t)(piece->width * piece->height);
}

static api_code refuse(const tiled_decoder *decoder, const tiled_piece *piece, const char *form) {
    return api_fail(decoder->call->error, API_INVALID_GRID,
                    "The Tiled layer \"%.60s\" is damaged: its data at [%" PRId64 ", %" PRId64
                    "] is not %s for exactly %" PRId64 " x %" PRId64
                    " tiles. Export the map again.",
                    piece->layer_name, piece->x, piece->y, form, piece->width, piece->height);
}

static const char *read_id(const char *at, int64_t *id) {
    uint64_t digits;
    const char *end = text_read_digits(at, &digits);
    if (*end != ',' || end == at || end - at > TEXT_MAX_DIGITS)
        return json_spelled_whole_end(at, id);
    *id = (int64_t)digits;
    return end;
}

/* Scripts that write TMX often end the list with a comma. */
static bool read_list(const char *at, uint32_t *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int64_t tile;
        if (*at != (i ? ',' : '[')) return false;
        at = read_id(json_skip_space(at + 1), &tile);
        /* Tools written in JavaScript print a flipped tile as a negative number. */
        if (!at || tile < INT32_MIN || tile > UINT32_MAX) return false;
        tiles[i] = (uint32_t)tile;
        at = json_skip_space(at);
    }
    return *json_skip_space(at + (*at == ',')) == ']';
}

static api_code read_base64(tiled_decoder *decoder, const tiled_piece *piece, size_t *size) {
    size_t length = strlen(piece->data);
    uint8_t *bytes = (uint8_t *)buffer_reserve(&decoder->packed, BASE64_DECODE_LENGTH(length) + 1);
    if (!bytes) return api_call_out_of_memory(decoder->call);
    struct base64_decode_ctx base64;
    base64_decode_init(&base64);
    if (base64_decode_update(&base64, size, bytes, length, piece->data) &&
        base64_decode_final(&base64))
        return API_OK;
    return refuse(decoder, piece, "base64");
}

static api_code unpack_deflate(tiled_decoder *decoder, const tiled_piece *piece, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream *zlib = &decoder->zlib;
    if (!zlib->state) *zlib = library_zlib_stream(&decoder->call->scratch);
    int status = zlib->state ? inflateReset(zlib) : inflateInit2(zlib, ZLIB_OR_GZIP);
    zlib->next_in = (Bytef *)decoder->packed.data;
    zlib->avail_in = size;
    zlib->next_out = (Bytef *)decoder->tiles.data;
    zlib->avail_out = tile_count(piece) * sizeof(uint32_t);
    if (status == Z_OK) status = inflate(zlib, Z_FINISH);
    if (status == Z_MEM_ERROR) return api_call_out_of_memory(decoder->call);
    if (status == Z_STREAM_END && zlib->avail_out == 0) return API_OK;
    return refuse(decoder, piece, "a zlib or gzip stream");
}

/* In one go, zstd needs no window: only a context of fixed size, which its stable API gives us no
 * way to allocate ourselves. */
static api_code unpack_zstd(tiled_decoder *decoder, const tiled_piece *piece, size_t size) {
    if (!decoder->zstd) decoder->zstd = ZSTD_createDCtx();
    if (!decoder->zstd) return api_call_out_of_memory(decoder->call);
    size_t wanted = tile_count(piece) * sizeof(uint32_t);
    size_t got =
        ZSTD_decompressDCtx(decoder->zstd, decoder->tiles.data, wanted, decoder->packed.data, size);
    return got == wanted ? API_OK : refuse(decoder, piece, "a zstd stream");
}

static api_code unpack(tiled_decoder *decoder, const tiled_piece *piece, size_t size) {
    const char *compression = piece->compression;
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        return unpack_deflate(decoder, piece, size);
    if (strcmp(compression, "zstd") == 0) return unpack_zstd(decoder, piece, size);
    if (*compression)
        return api_fail(decoder->call->error, API_INVALID_GRID,
                        "The Tiled layer \"%.60s\" is compressed with \"%.20s\". Use zlib, gzip, "
                        "zstd or no compression.",
                        piece->layer_name, compression);
    if (size != tile_count(piece) * sizeof(uint32_t)) return refuse(decoder, piece, "base64");
    memcpy(decoder->tiles.data, decoder->packed.data, size);
    return API_OK;
}

api_code tiled_decode(tiled_decoder *decoder, const tiled_piece *piece, const uint32_t **tiles) {
    decoder->packed.account = decoder->tiles.account = memory_account_of(&decoder->call->scratch);
    uint32_t *words = (void *)buffer_reserve(&decoder->tiles, tile_count(piece) * sizeof *words);
    if (!words) return api_call_out_of_memory(decoder->call);
    *tiles = words;
    if (*piece->data == '[' || !*piece->data)
        return read_list(piece->data, words, tile_count(piece))
                   ? API_OK
                   : refuse(decoder, piece, "a list of ids");
    size_t size = 0;
    API_TRY(read_base64(decoder, piece, &size));
    return unpack(decoder, piece, size);
}

void tiled_decoder_free(tiled_decoder *decoder) {
    buffer_free(&decoder->packed);
    buffer_free(&decoder->tiles);
    ZSTD_freeDCtx(decoder->zstd);
}
