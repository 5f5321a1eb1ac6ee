/* A ROS map: a YAML file and its picture, by the rules of nav2's map_server. */
#include "api/formats/pictures/decoders.h"
#include "api/formats/pictures/ros_yaml.h"
#include "api/formats/readers.h"
#include "api/frame.h"

enum { FREE, OCCUPIED, UNKNOWN, SYMBOL_COUNT };
enum { RAW_FREE = 0, RAW_OCCUPIED = 100, UNEXPLORED_GREY = 205 };

static const char *const names[] = {"free", "occupied", "unknown", NULL};
static const legend_entry meanings[SYMBOL_COUNT] = {
    {"free", "free", GRID_OPEN(1)},
    {"occupied", "occupied", GRID_WALL},
    {"unknown", "unknown", GRID_WALL},
};

/* In single precision, as map_server has it, so that a grey on a threshold falls the same way. */
static char symbol_of_grey(const ros_settings *settings, unsigned grey) {
    if (settings->is_raw)
        return grey == RAW_FREE ? FREE : grey == RAW_OCCUPIED ? OCCUPIED : UNKNOWN;
    float shade = (float)grey / UINT8_MAX, occupancy = settings->negate ? shade : 1 - shade;
    if (occupancy <= (float)settings->free_thresh) return FREE;
    return occupancy >= (float)settings->occupied_thresh ? OCCUPIED : UNKNOWN;
}

static api_code set_cells(api_call *call, const ros_settings *settings, const image *picture,
                          char *cells) {
    char of_grey[UINT8_MAX + 1];
    for (unsigned grey = 0; grey <= UINT8_MAX; grey++)
        of_grey[grey] = symbol_of_grey(settings, grey);
    size_t count = image_pixel_count(picture);
    for (size_t i = 0; i < count; i++) {
        rgba colour = image_pixel(picture, i);
        cells[i] = colour.alpha < UINT8_MAX ? UNKNOWN : of_grey[image_brightness(colour, 0)];
    }
    if (memchr(cells, FREE, count)) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "The ROS map has no free cell. Check its \"negate\", \"free_thresh\" and "
                    "\"mode\" against the picture; transparent pixels are unknown.");
}

static api_code decode_picture(api_call *call, const map_source *source, const char *path,
                               image *picture) {
    const api_file *file;
    API_TRY(map_source_find(call, source, path, &file));
    if (!file)
        return api_fail(
            call->error, API_INVALID_GRID,
            "The ROS map names the picture \"%.160s\", which did not come with it. Send "
            "both files, under that name: curl -F map=@FILE.yaml -F image=@PICTURE.",
            path);
    text_span bytes = map_file_bytes(file);
    if (png_recognize(bytes)) return png_decode(call, bytes, picture);
    if (pgm_recognize(bytes)) return pgm_decode(call, bytes, picture);
    if (jpeg_recognize(bytes)) return jpeg_decode_unturned(call, bytes, picture);
    return api_fail(
        call->error, API_INVALID_GRID,
        "The ROS map's picture \"%.160s\" is not a PGM, a PNG or a JPEG. Save it as one "
        "of those.",
        path);
}

static api_code read_ros(api_call *call, const map_source *source, map_description *map,
                         map_findings *found) {
    ros_settings settings;
    API_TRY(ros_yaml_read(call, source->bytes, &settings));
    if (settings.origin[2] != 0)
        return api_fail(call->error, API_INVALID_VALUE,
                        "The ROS map's \"origin\" has a yaw of %g, and a frame cannot be turned. "
                        "Set it to 0, and give points along the picture's own axes.",
                        settings.origin[2]);
    image *picture = arena_allocate(&call->scratch, 1, sizeof *picture);
    if (!picture) return api_call_out_of_memory(call);
    API_TRY(decode_picture(call, source, settings.image, picture));
    char *cells;
    API_TRY(map_file_make_grid(call, picture->width, picture->height, map, &cells));
    API_TRY(set_cells(call, &settings, picture, cells));

    double side = settings.resolution;
    map->frame = (map_frame){.is_set = true,
                             .y_is_up = true,
                             .origin = {settings.origin[0] + side / 2,
                                        settings.origin[1] + (picture->height - 0.5) * side},
                             .cell = side};
    if (!frame_is_sound(&map->frame))
        return api_fail(call->error, API_INVALID_GRID,
                        "The ROS map's \"resolution\" must be from %g to %g, and its \"origin\" "
                        "within %g cells of zero.",
                        FRAME_LEAST_CELL, FRAME_MOST_CELL, FRAME_FARTHEST_ORIGIN);
    picture->backdrop = UNEXPLORED_GREY;
    map->picture = picture;
    map->in_arrays = true;
    map->names = names;
    map->spec.legend_size = SYMBOL_COUNT;
    map->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
    found->ends_sought = "A ROS map has no marks.";
    return map_set_legend(call, map, (map_legend){.entries = meanings, .count = SYMBOL_COUNT});
}

const file_format ros_format = {"ros",    "a ROS map",      ros_yaml_recognize,
                                read_ros, .symbols = names, .names_files = true};
