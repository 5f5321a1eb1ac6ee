/* Reads the limits of the machine and of the control groups, version 1 or 2, round this process. */
#include "server/cli/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The limit that the group in `folder` sets, or INFINITY. */
typedef double limit_reader(const char *folder);

/* The number at `position` in a file. With no file, or "max" or -1 there, it is INFINITY. */
static double read_number(const char *folder, const char *name, int position) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) return INFINITY;
    double numbers[2];
    int count = fscanf(file, "%lf %lf", &numbers[0], &numbers[1]);
    fclose(file);
    return count > position && numbers[position] > 0 ? numbers[position] : INFINITY;
}

static double read_memory_limit(const char *folder) {
    return fmin(read_number(folder, "memory.max", 0),
                read_number(folder, "memory.limit_in_bytes", 0));
}

/* With no quota a ratio is infinite or NaN, and fmin passes over both. */
static double read_cpu_limit(const char *folder) {
    return fmin(read_number(folder, "cpu.max", 0) / read_number(folder, "cpu.max", 1),
                read_number(folder, "cpu.cfs_quota_us", 0) /
                    read_number(folder, "cpu.cfs_period_us", 0));
}

/* A group is bound by those above it, and a container may see only the top of its own path. */
static double tightest_above(const char *root, const char *controllers, char *group,
                             limit_reader *read_limit) {
    double tightest = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group);
        tightest = fmin(tightest, read_limit(folder));
    }
    return tightest;
}

/* Each line is "number:controllers:/group", with no controllers in version 2. */
static double group_limit(const char *root, limit_reader *read_limit) {
    char line[PATH_MAX / 2];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    if (!groups) return INFINITY;
    double tightest = INFINITY;
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        if (group) tightest = fmin(tightest, tightest_above(root, controllers, group, read_limit));
    }
    fclose(groups);
    return tightest;
}

size_t machine_cpus(const char *root) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)fmin((double)cpus, ceil(group_limit(root, read_cpu_limit)));
}

/* As `ulimit -v` or `ulimit -d` sets it. No limit reads as a huge one. */
static double process_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

size_t machine_memory(const char *root) {
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double allowed = fmin(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
    return (size_t)fmin(fmin(installed, allowed), group_limit(root, read_memory_limit));
}

size_t machine_claim_descriptors(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}
