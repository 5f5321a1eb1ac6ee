/* A solving request, and the steps that its endpoint brings. */
#pragma once

#include "api/decode/judge.h"
#include "api/decode/map.h"
#include "api/decode/mover.h"
#include "api/drawing/scene.h"
#include "api/formats/map_file.h"
#include "api/pipeline/answer.h"
#include "api/pipeline/ends.h"
#include "api/pipeline/snap.h"

typedef struct question question;
typedef api_code endpoint_step(question *asked);

/* In the order in which they run. */
typedef struct {
    const grid_alphabet *alphabet;  /* of a problem; NULL for an endpoint that takes any grid */
    endpoint_step *read_judge_text; /* NULL where that text is a grid alone */
    endpoint_step *check;           /* holds the fields against each other; may be NULL */
    endpoint_step *check_cells;     /* once a symbol has become all its cells; may be NULL */
    /* A problem's may run twice: on the rows as they came, and again once they are tidied. */
    maze_status (*solve)(const question *asked, maze_workspace *workspace);
    /* Then one of these, by ?format=. Raw is the judge's output, or floats. */
    endpoint_step *write_json, *draw, *write_raw;
    /* For ?format=request. */
    endpoint_step *write_judge_fields; /* what a judge's text holds beside its grid; may be NULL */
    bool has_no_diagonals;             /* so the map's own rule is left out */
} endpoint_steps;

/* A solving request: what it says, and what is found out on the way. */
struct question {
    api_call *call;
    api_field *fields;
    const endpoint_steps *steps;
    void *job; /* the endpoint's own fields and answer */

    /* As the request gives them. */
    map_input input;
    map_file file;
    const char *map_name;
    json_whole min_version;
    mover_input mover;
    double snap;      /* negative when it is not given */
    json_choice path; /* of a problem */
    judge_text list;  /* where a judge's text lists items that the solver may refuse */

    /* For the steps from `solve` on. A problem has only the map: its solver packs the rows. */
    map_description map;
    maze_site site;
    maze_ends ends; /* an endpoint's `check` sets seeks_goals, to have its field `goals` filled */
    snap_moves snapped;
    maze_ground *own_ground;
    struct map_snapshot *snapshot;    /* of a stored map */
    struct map_index *borrowed_index; /* from it */
    uint64_t nanoseconds;             /* of solving */
};
