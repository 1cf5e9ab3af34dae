// Gives V8's words to the engine's errors that programs about the event loop tend to print.
#include "engine/vm/internal.hpp"

#include <js/friend/ErrorMessages.h>

#include <sys/mman.h>
#include <unistd.h>

namespace {

struct Wording {
    JSErrNum number;
    const char *name;
    JSExnType type;
    const char *format;
};

#define MESSAGE(name) name, #name
constexpr Wording wordings[] = {
    {MESSAGE(JSMSG_OVER_RECURSED), JSEXN_RANGEERR, "Maximum call stack size exceeded"},
    {MESSAGE(JSMSG_PROMISE_ANY_REJECTION), JSEXN_AGGREGATEERR, "All promises were rejected"},
    {MESSAGE(JSMSG_CANNOT_RESOLVE_PROMISE_WITH_ITSELF), JSEXN_TYPEERR,
     "Chaining cycle detected for promise #<Promise>"},
    {MESSAGE(JSMSG_UNINITIALIZED_LEXICAL), JSEXN_REFERENCEERR,
     "Cannot access '{0}' before initialization"},
    {MESSAGE(JSMSG_BAD_CONST_ASSIGN), JSEXN_TYPEERR, "Assignment to constant variable."},
};

bool protect(JSErrorFormatString *entry, int access) {
    auto *bytes = reinterpret_cast<char *>(entry);
    size_t offset = reinterpret_cast<uintptr_t>(bytes) % getpagesize();
    return mprotect(bytes - offset, offset + sizeof *entry, access) == 0;
}

} // namespace

// SpiderMonkey has no hook for this, so its table of messages is changed in this process's copy.
// Should that fail, the last message stays as it was, which self_check.cpp notices.
void adoptV8Wording() {
    for (const Wording &wording : wordings) {
        auto *entry =
            const_cast<JSErrorFormatString *>(js::GetErrorMessage(nullptr, wording.number));
        if (strcmp(entry->name, wording.name) != 0 || !protect(entry, PROT_READ | PROT_WRITE))
            return;
        entry->format = wording.format;
        entry->argCount = strstr(wording.format, "{0}") ? 1 : 0;
        entry->exnType = wording.type;
        protect(entry, PROT_READ);
    }
}
