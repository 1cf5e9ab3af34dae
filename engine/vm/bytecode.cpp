#include "engine/vm/bytecode.hpp"

#include <js/friend/DumpFunctions.h>
#include <js/shadow/Function.h>

#include <cstdio>

// js::ImmutableScriptData. A byte of flags follows it, then the code, and last three tables.
struct Bytecode::Data {
    uint32_t tablesStart, codeLength;
    uint32_t unread[6];
};

namespace {

// js::SharedImmutableScriptData
struct SharedData {
    uint32_t unread[2];
    void *data;
};

// js::BaseScript
struct Script {
    void *jitCode, *warmUp, *function, *source;
    uint32_t textOffsets[4], line, column, flags[2];
    void *privateData;
    SharedData *shared;
};

// js::TryNote. Every loop has one, which runs from its head to the end of its jump back.
struct Region {
    enum { KindForIn = 2, KindForOf = 4, KindLoop = 6 };
    uint32_t kind, stackDepth, start, length;

    bool isLoop() const {
        return kind == KindLoop || kind == KindForOf || kind == KindForIn;
    }
};

enum { TableResumePoints, TableScopes, TableRegions };
constexpr uint32_t jumpLength = 5, loopHeadLength = 6, afterYieldLength = 5;

} // namespace

Bytecode::Bytecode(JSScript *script)
    : script(script), data(static_cast<Data *>(reinterpret_cast<Script *>(script)->shared->data)) {}

// Compares the line, which can be known by other means, before any pointer is followed.
bool Bytecode::isReadable(JSContext *cx, JSScript *script) {
    const auto *layout = reinterpret_cast<const Script *>(script);
    return layout->line == JS_GetScriptBaseLineNumber(cx, script) && layout->shared &&
           layout->shared->data;
}

uint8_t *Bytecode::code() const {
    return reinterpret_cast<uint8_t *>(data + 1) + 1;
}

// The ends of the tables that are not empty stand before the first, in reverse. Two bits of the
// flags for each table say which end is its own.
template <typename Item>
mozilla::Span<const Item> Bytecode::table(unsigned which) const {
    const auto *bytes = reinterpret_cast<const uint8_t *>(data);
    auto end = [&](unsigned table) {
        unsigned index = bytes[sizeof *data] >> (2 * table) & 3;
        const auto *ends = reinterpret_cast<const uint32_t *>(bytes + data->tablesStart);
        return index ? *(ends - index) : data->tablesStart;
    };
    uint32_t start = which == 0 ? data->tablesStart : end(which - 1);
    return {reinterpret_cast<const Item *>(bytes + start), (end(which) - start) / sizeof(Item)};
}

std::vector<uint32_t> Bytecode::loopHeads() const {
    std::vector<uint32_t> heads;
    for (const Region &region : table<Region>(TableRegions))
        if (region.isLoop())
            heads.push_back(region.start);
    return heads;
}

Bytecode::Loop Bytecode::loopAt(uint32_t head) const {
    auto positionAt = [&](uint32_t offset) { return version::position(script, code() + offset); };
    auto regions = table<Region>(TableRegions);
    Region region = *std::find_if(regions.begin(), regions.end(), [&](const Region &each) {
        return each.isLoop() && each.start == head;
    });
    const auto *layout = reinterpret_cast<const Script *>(script);
    version::Position at = positionAt(head), start{layout->line, layout->column};
    Loop loop{};
    // Before it may stand a statement that made no code, and left only its line.
    if (region.kind == Region::KindLoop &&
        (at == (head ? positionAt(head - 1) : start) || at.second == version::firstColumn)) {
        // The jump back has the position of the `for`, or of its third clause.
        at = positionAt(head + region.length - jumpLength);
        loop = {at.first, at.second + 1 - version::firstColumn, false};
    }
    // Each position takes a pass over the script, so only some are looked at.
    constexpr uint32_t mostLooks = 32;
    for (uint32_t offset = loopHeadLength; offset < region.length && !loop.hasSeveralLines;
         offset += 1 + region.length / mostLooks)
        loop.hasSeveralLines = positionAt(head + offset).first != at.first;
    return loop;
}

// After any other yield or await, the second instruction acts on a throw() or return(). `yield*`
// passes those on instead. Point 0, where the generator starts, shows what the others look like.
bool Bytecode::resumesDelegation(uint32_t point) const {
    auto points = table<uint32_t>(TableResumePoints);
    if (point >= points.size())
        return false;
    const uint8_t *start = code() + points[0];
    const uint8_t *here = code() + points[point];
    return here[0] == start[0] && here[afterYieldLength] != start[afterYieldLength];
}

JSScript *scriptOf(JSObject *function) {
    enum { FlagHasScript = 0x20 };
    if (!function || !js::IsFunctionObject(function))
        return nullptr;
    const auto *layout = reinterpret_cast<JS::shadow::Function *>(function);
    bool hasScript = layout->flagsAndArgCount() & FlagHasScript;
    return hasScript ? static_cast<JSScript *>(layout->jitInfoOrScript()) : nullptr;
}

TextRange textOf(JSScript *script) {
    const uint32_t *offsets = reinterpret_cast<const Script *>(script)->textOffsets;
    return {offsets[0], offsets[1], offsets[2]};
}

// Only this aid to debugging tells. Its lines are "#N FRAME TIER   FILE:LINE (SCRIPT @ OFFSET)".
std::optional<Instruction> runningInstruction(JSContext *cx, const std::string &fileName) {
    char *dumped = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&dumped, &size);
    if (!stream)
        return std::nullopt;
    js::DumpBacktrace(cx, stream);
    fclose(stream);
    std::unique_ptr<char, decltype(&free)> text(dumped, free);

    std::string file = "   " + fileName + ":";
    const char *found = strstr(dumped, file.c_str()), *topOffset = strstr(dumped, " @ ");
    void *script = nullptr;
    unsigned offset = 0;
    if (!found || sscanf(found + file.size(), "%*u (%p @ %u)", &script, &offset) != 2)
        return std::nullopt;
    auto linesBefore = [&](const char *end) -> size_t {
        return std::count<const char *>(dumped, end, '\n');
    };
    return Instruction{static_cast<JSScript *>(script), offset, linesBefore(dumped + size),
                       linesBefore(found), g_str_has_prefix(topOffset, " @ 0)") != 0};
}
