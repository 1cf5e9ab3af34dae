/* A call that is not listed fails with ENOSYS, as on a kernel that lacks it. Libraries then use the
   older call that they know, so a new libc or libuv needs no new row. Calls go by name, and one
   that a processor does not have is passed over. */
#include "app/page/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static const char harmless[] =
    /* Memory. */
    "brk mmap mmap2 munmap mremap mprotect madvise membarrier cacheflush riscv_flush_icache "
    /* Its own threads and signals. */
    "futex futex_time64 set_robust_list set_tid_address set_tls set_thread_area rseq sched_yield "
    "exit exit_group rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack "
    "restart_syscall "
    /* Time, and waiting. */
    "clock_gettime clock_gettime64 clock_getres clock_getres_time64 gettimeofday time nanosleep "
    "clock_nanosleep clock_nanosleep_time64 poll ppoll ppoll_time64 epoll_create1 epoll_ctl "
    "epoll_wait epoll_pwait eventfd2 pipe pipe2 timerfd_create timerfd_settime timerfd_settime64 "
    /* Descriptors that it has. */
    "read readv pread64 write writev send sendto recv recvfrom lseek _llseek getdents64 close "
    "fstat fstat64 fstatfs fstatfs64 "
    /* Facts about files, which Landlock does not guard either. */
    "stat stat64 lstat lstat64 newfstatat fstatat64 statx access faccessat faccessat2 readlink "
    "readlinkat getcwd "
    /* Facts about itself and the machine. */
    "getpid gettid getuid getuid32 geteuid geteuid32 getgid getgid32 getegid getegid32 getrlimit "
    "ugetrlimit getrusage getpriority sched_getaffinity getcpu getrandom sysinfo uname "
    "riscv_hwprobe";

#ifdef __s390__
enum { CLONE_FLAGS_ARGUMENT = 1 };
#else
enum { CLONE_FLAGS_ARGUMENT = 0 };
#endif

enum {
    WAYS_TO_WRITE = O_ACCMODE | O_CREAT | O_TRUNC,
    NEW_NAMESPACES = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                     CLONE_NEWPID | CLONE_NEWNET,
};

#define IS(argument, value)                                                                        \
    { argument, SCMP_CMP_EQ, value, 0 }
#define HAS(argument, mask, bits)                                                                  \
    { argument, SCMP_CMP_MASKED_EQ, mask, bits }

static int allow(scmp_filter_ctx filter, const char *names, const struct scmp_arg_cmp *tests,
                 unsigned test_count) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    int result = 0;
    for (char **name = list; *name && result == 0; name++) {
        int call = seccomp_syscall_resolve_name(*name);
        if (call != __NR_SCMP_ERROR)
            result = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, test_count, tests);
    }
    return result;
}

static int add_rules(scmp_filter_ctx filter) {
    const struct {
        const char *names;
        struct scmp_arg_cmp tests[2];
    } rows[] = {
        {.names = harmless},
        {"open", {HAS(1, WAYS_TO_WRITE, 0)}},
        {"openat", {HAS(2, WAYS_TO_WRITE, 0)}},
        {"clone", {HAS(CLONE_FLAGS_ARGUMENT, CLONE_THREAD | NEW_NAMESPACES, CLONE_THREAD)}},
        {"tgkill", {IS(0, getpid())}}, /* for abort */
        {"prctl", {IS(0, PR_SET_NAME)}},
        {"prlimit64", {IS(0, 0), IS(2, 0)}},
        {"setpriority", {IS(0, PRIO_PROCESS), IS(1, 0)}},
        {"fcntl fcntl64", {IS(1, F_GETFD)}},
        {"fcntl fcntl64", {IS(1, F_SETFD)}},
        {"fcntl fcntl64", {IS(1, F_GETFL)}},
        /* The app shares the doorbell's flags, and must never block on it. O_ASYNC sends signals.
         */
        {"fcntl fcntl64", {IS(1, F_SETFL), HAS(2, O_NONBLOCK | O_ASYNC, O_NONBLOCK)}},
    };
    /* At this answer libuv turns to fcntl. */
    int result = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(rows) && result == 0; i++) {
        const struct scmp_arg_cmp *tests = rows[i].tests;
        result = allow(filter, rows[i].names, tests, (tests[0].op != 0) + (tests[1].op != 0));
    }
    return result;
}

bool system_calls_can_be_limited(void) {
    enum { LEVEL_WITH_ALL_THREADS = 2 };
    return seccomp_api_get() >= LEVEL_WITH_ALL_THREADS;
}

int system_calls_limit(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    if (!filter)
        return ENOMEM;
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    /* Before Linux 5.16 a filter also slows the processor's stores, and so would falsify times. */
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1);
    int result = add_rules(filter);
    if (result == 0)
        result = seccomp_load(filter);
    seccomp_release(filter);
    return -result;
}
