#include "app/page/confinement.h"

#include "app/page/file_rules.h"
#include "app/page/system_calls.h"
#include "engine/base/error.h"

#include <errno.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

bool confine(const char *root, const char *const *fonts, GError **error) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_get_report_path(); /* opens the file, which a report could not do later */
#endif
    /* A core dump would be a file that the page wrote. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    int failure = file_rules_can_hold() ? file_rules_enforce(root, fonts) : 0;
    if (!failure && system_calls_can_be_limited())
        failure = system_calls_limit();
    if (failure)
        error_set(error, "the page cannot be confined, so it does not run: %s",
                  g_strerror(failure));
    return !failure;
}

const char *confinement_shortfall(void) {
    bool has_landlock = file_rules_can_hold();
    if (system_calls_can_be_limited())
        return has_landlock ? NULL
                            : "This system has no Landlock, so only loopscope's own checks keep a "
                              "page from reading files outside its folder.";
    return has_landlock ? "This system has no seccomp, so only loopscope's own checks keep a page "
                          "from changing files, starting processes, opening sockets and sending "
                          "signals."
                        : "This system has neither Landlock nor seccomp, so a page is not "
                          "confined: only loopscope's own checks hold it.";
}
