/* A container's limits, read from made-up /proc and /sys trees. */
#include "server/cli/machine.h"
#include "tests/suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char root[] = "/tmp/mazed-machine-XXXXXX";

static void make_root(void) {
    ck_assert_ptr_nonnull(mkdtemp(root));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_root(void) {
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
}

START_TEST(version_2_takes_the_tightest_group_above) {
    put("proc/self/cgroup", "0::/pods/one\n");
    put("sys/fs/cgroup/pods/memory.max", "100000000\n");
    put("sys/fs/cgroup/pods/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/pods/one/memory.max", "max\n");
    put("sys/fs/cgroup/pods/one/cpu.max", "50000 100000\n");
    ck_assert_uint_eq(machine_memory(root), 100000000);
    ck_assert_uint_eq(machine_cpus(root), 1);
}
END_TEST

START_TEST(version_1_shows_a_container_only_its_own_group) {
    put("proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "200000000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    ck_assert_uint_eq(machine_memory(root), 200000000);
    ck_assert_uint_eq(machine_cpus(root), 1);
}
END_TEST

START_TEST(groups_with_no_limit_leave_the_machine_whole) {
    size_t memory = machine_memory(root), cpus = machine_cpus(root);
    ck_assert(memory > 0 && cpus > 0);
    put("proc/self/cgroup", "5:memory:/\n3:cpu:/\nnonsense\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    ck_assert_uint_eq(machine_memory(root), memory);
    ck_assert_uint_eq(machine_cpus(root), cpus);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_root, remove_root);
    tcase_add_test(tests, version_2_takes_the_tightest_group_above);
    tcase_add_test(tests, version_1_shows_a_container_only_its_own_group);
    tcase_add_test(tests, groups_with_no_limit_leave_the_machine_whole);
}
