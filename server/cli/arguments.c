/* Walks the arguments, and then the environment for whatever they left unsaid. */
#include "server/cli/flags.h"
#include "server/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char **next;    /* the arguments not yet read, up to a NULL */
    uint64_t given; /* a bit for each row of `flags` */
    options *settings;
} parser;

static bool equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* The query parameters that need no value, and the values that they can take all the same. */
static const char *const query_switches[] = {"collect", "explain", "fewest_turns", "fewest-turns",
                                             "labels",  "negate",  "return",       NULL};
static const char *const truth_values[] = {"true", "false", "1", "0", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (word && *words && !equal(word, *words)) words++;
    return word && *words;
}

static const flag *find_flag(const char *name) {
    for (const flag *row = flags; row->name; row++)
        if (equal(row->name, name)) return row;
    return NULL;
}

/* A field's name has underscores where a flag's may have dashes. */
static bool add_parameter(options *settings, char *name, const char *value) {
    if (settings->query_count == OPTIONS_MAX_PARAMETERS)
        return log_failure("too many flags at --%s", name);
    for (char *dash = name; (dash = strchr(dash, '-'));) *dash = '_';
    settings->query[settings->query_count++] = (api_parameter){name, value};
    return true;
}

static bool read_flag(parser *state, char *argument) {
    char *value = argument;
    char *name = strsep(&value, "=") + 2;
    const flag *row = find_flag(name);
    if (!row && state->settings->command != COMMAND_SOLVE)
        return log_failure("unknown flag %s; see mazed --help", argument);
    if (!value && row && row->kind == FLAG_SWITCH) value = "1";
    if (!value && is_among(name, query_switches) && !is_among(*state->next, truth_values))
        value = "true";
    if (!value && *state->next && strncmp(*state->next, "--", 2) != 0) value = *state->next++;
    if (!value) return log_failure("%s needs a value; see mazed --help", argument);
    if (!row) return add_parameter(state->settings, name, value);

    uint64_t bit = UINT64_C(1) << (row - flags);
    if (row->kind == FLAG_ORIGINS && state->given & bit)
        return log_failure("%s is given twice; list the origins in one, with commas", argument);
    state->given |= bit;
    return flag_set(row, argument, value, state->settings);
}

static bool read_word(options *settings, const char *word) {
    bool serving = settings->command == COMMAND_SERVE, solving = settings->command == COMMAND_SOLVE;
    if (serving && equal(word, "solve"))
        settings->command = COMMAND_SOLVE;
    else if (serving && equal(word, "backup"))
        settings->command = COMMAND_BACKUP;
    else if (serving && equal(word, "healthcheck"))
        settings->command = COMMAND_HEALTHCHECK;
    else if (solving && !settings->endpoint)
        settings->endpoint = word;
    else if (solving && settings->input_count < OPTIONS_MAX_FILES)
        settings->inputs[settings->input_count++] = word;
    else if (settings->command == COMMAND_BACKUP && !settings->file)
        settings->file = word;
    else
        return log_failure("unexpected argument '%s'; see mazed --help", word);
    return true;
}

/* An empty variable counts as unset, as compose files and shell scripts often leave them so. */
static bool read_twin(const flag *row, options *settings) {
    char name[64] = "MAZED_";
    char *end = name + strlen(name);
    for (const char *at = row->name; *at; at++) *end++ = *at == '-' ? '_' : (char)toupper(*at);
    const char *value = getenv(name);
    return !value || !*value || flag_set(row, name, value, settings);
}

bool options_read(int argc, char **argv, options *settings) {
    *settings = flags_defaults();
    parser state = {argv + (argc > 0), 0, settings};
    for (char *argument; (argument = *state.next++) != NULL;) {
        bool help = equal(argument, "--help") || equal(argument, "-h");
        if (help || equal(argument, "--version")) {
            settings->command = help ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        bool is_flag = strncmp(argument, "--", 2) == 0;
        if (!(is_flag ? read_flag(&state, argument) : read_word(settings, argument))) return false;
    }
    for (const flag *row = flags; row->name; row++)
        if (!(state.given >> (row - flags) & 1) && !read_twin(row, settings)) return false;
    if (settings->command == COMMAND_SOLVE && !settings->endpoint)
        return log_failure("solve needs an endpoint, as in: mazed solve corn-maze in.txt");
    if (settings->command == COMMAND_BACKUP &&
        (!settings->file || !*settings->file || equal(settings->file, "-")))
        return log_failure("backup needs a file to write, as in: mazed backup backup.db");
    return true;
}
