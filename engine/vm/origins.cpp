#include "engine/vm/bytecode.hpp"

#include <js/TracingAPI.h>

namespace {

// The functions that a script holds are among its edges, whether they have been compiled or not.
struct InnerFunctions final : version::EdgeVisitor {
    using EdgeVisitor::EdgeVisitor;
    void visit(JS::GCCellPtr cell) override {
        JSObject *object = cell.is<JSObject>() ? &cell.as<JSObject>() : nullptr;
        JSScript *inner = scriptOf(object);
        if (inner && inner != outer)
            found.push_back(inner);
    }
    void lookIn(JSScript *script) {
        outer = script;
        JS::TraceChildren(this, JS::GCCellPtr(script));
    }

    JSScript *outer = nullptr;
    std::vector<JSScript *> found;
};

constexpr MapSegment unmapped = {0, MAP_NONE, 0, 0, MAP_NONE};

// In `a.a = () => {}` only the second is the function's.
bool startsWithName(const char *text, const std::string &name) {
    if (strncmp(text, name.c_str(), name.size()) != 0)
        return false;
    char next = text[name.size()];
    return !g_ascii_isalnum(next) && next != '_' && next != '$' && next != '.' && !(next & 0x80);
}

unsigned countLines(const char *text) {
    unsigned count = 1;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

} // namespace

UserFile::UserFile(const VmFile &file, const SourceMap *map, const VmFile *originals)
    : file(file), map(map), originals(originals, originals + (map ? map->sources->len : 0)),
      lineCount(countLines(file.text)) {}

void UserFile::noteCompiled(JSContext *cx, JSScript *script, uint32_t header) {
    if (!map || (routines.size() > 1 && header == headerSize))
        return;
    headerSize = header;
    routines = {{0, 0, UINT32_MAX}};
    if (script)
        listRoutines(cx, script);
    findHomes();
}

void UserFile::listRoutines(JSContext *cx, JSScript *top) {
    InnerFunctions inner(cx);
    inner.lookIn(top);
    while (!inner.found.empty()) {
        JSScript *script = inner.found.back();
        inner.found.pop_back();
        TextRange text = textOf(script);
        routines.push_back(
            {offsetOfStart(text.heading), offsetOfStart(text.start), offsetOfStart(text.end)});
        inner.lookIn(script);
    }
    std::sort(routines.begin(), routines.end(), [](const Routine &a, const Routine &b) {
        return a.start != b.start ? a.start < b.start : a.end > b.end;
    });
    for (size_t i = 1; i < routines.size(); i++) {
        size_t outer = i - 1;
        while (routines[outer].end <= routines[i].start)
            outer = routines[outer].outer;
        routines[i].outer = outer;
    }
}

// A map names identifiers and not functions. A function's own stands in its heading, as in
// `function f(` and `class C`, or just before that, as in `f = () =>`.
const char *UserFile::mappedName(const Routine &routine, const std::string &name) const {
    const auto *first = reinterpret_cast<const MapSegment *>(map->segments->data);
    ptrdiff_t index = source_map_at(map, routine.heading) - first;
    for (ptrdiff_t near : {0, 1, 2, -1, -2}) {
        if (name.empty() || index + near < 0 || index + near >= map->segments->len)
            continue;
        const MapSegment &segment = first[index + near];
        if (segment.offset < routine.start && startsWithName(file.text + segment.offset, name))
            return segment.name == MAP_NONE
                       ? nullptr
                       : static_cast<const char *>(map->names->pdata[segment.name]);
    }
    return nullptr;
}

// The heading that the user wrote where the function's own begins, if there is one.
UserFile::Declaration UserFile::declarationOf(const Routine &routine) const {
    static const GRegex *heading = g_regex_new(
        R"((?:(?:export|default|abstract|async|const)\s+)*(function|class|enum|namespace)\b)"
        R"([\s*]+(?!extends\b|implements\b)([\w$]+))",
        G_REGEX_ANCHORED, G_REGEX_MATCH_DEFAULT, nullptr);
    constexpr size_t longestHeading = 200;
    // Brackets may stand before it, as in `/* @__PURE__ */ ((Color) => {`.
    constexpr char pure[] = "/* @__PURE__ */";
    const MapSegment *segment = source_map_at(map, routine.heading);
    const char *code = file.text + segment->offset;
    code += strncmp(code, pure, strlen(pure)) == 0 ? strlen(pure) : 0;
    bool isAtIt = code + strspn(code, " (") >= file.text + routine.heading;
    if (!isAtIt || !originOf(*segment).isUsers())
        return {};
    const char *written = originals[segment->source].text;
    std::shared_ptr<CodeIndex> &index = originalIndexes[segment->source];
    if (!index)
        index.reset(code_index_new(written), code_index_free);
    written += code_index_offset(index.get(), segment->line, segment->column, COLUMNS_UTF16);
    g_autofree char *text =
        g_utf8_make_valid(written, static_cast<gssize>(strnlen(written, longestHeading)));
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(heading, text, G_REGEX_MATCH_DEFAULT, &match))
        return {};
    g_autofree char *keyword = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    return {keyword, name};
}

// A bundler puts a function around a file's top level. Its heading is not from that file, and it
// lies in no function that is.
bool UserFile::wrapsFile(const Routine &routine) const {
    auto isWritten = [this](const Routine &one) {
        const MapSegment *heading = source_map_at(map, one.heading);
        // esbuild makes it a method named by the path, and maps that to the file's very start.
        bool isPath = file.text[one.heading] == '"' && !heading->line && !heading->column;
        return heading->source != MAP_NONE && heading->source == one.home->source && !isPath;
    };
    for (size_t i = routine.outer; i; i = routines[i].outer)
        if (isWritten(routines[i]) && originOf(*routines[i].home).isUsers())
            return false;
    return routine.home->source != MAP_NONE && !isWritten(routine);
}

std::string UserFile::findOriginalName(const Routine &routine, const std::string &name) const {
    if (const char *mapped = mappedName(routine, name))
        return mapped;
    // Only a bundler of several files has a name for it, which is the file's path or number.
    if ((name.empty() || originals.size() > 1) && wrapsFile(routine))
        return topLevelName;
    // A minifier drops a name that nothing refers to.
    std::string declared = declarationOf(routine).name;
    return declared.empty() ? name : declared;
}

void UserFile::findHomes() {
    for (guint i = 0; i < map->segments->len; i++) {
        const MapSegment &segment = g_array_index(map->segments, MapSegment, i);
        Routine &routine = routines[routineAt(segment.offset)];
        if (segment.source == MAP_NONE || (routine.home && !originOf(segment).isUsers()))
            continue;
        // A bundle's top level goes by its last file, which imports the others.
        if (!routine.home || routine.home->source != segment.source)
            routine.home = &segment;
    }
    // A function's heading lies before its start, and a map may have one segment for a whole line.
    for (Routine &routine : routines) {
        const MapSegment *around = source_map_at(map, routine.start);
        if (!routine.home || routine.home->source == around->source ||
            (routine.start && originOf(*around).isUsers() && originOf(*routine.home).isUsers()))
            routine.home = around;
        // The function that fills an enum is the translator's, though it is mapped to its members.
        if (routine.start && declarationOf(routine).keyword == "enum")
            routine.home = &unmapped;
    }
}

size_t UserFile::routineAt(uint32_t offset) const {
    auto after = std::upper_bound(routines.begin(), routines.end(), offset,
                                  [](uint32_t at, const Routine &one) { return at < one.start; });
    size_t index = after - routines.begin() - 1;
    while (index && routines[index].end <= offset)
        index = routines[index].outer;
    return index;
}

uint32_t UserFile::offsetAt(unsigned line, unsigned column, ColumnUnit unit) const {
    unsigned skipped = 1 + (line == 1 ? headerSize : 0);
    return code_index_offset(map->index, line - 1, std::max(column, skipped) - skipped, unit);
}

// A call that is about to make an arrow function stands where a call of that one begins.
uint32_t UserFile::offsetOfCall(unsigned line, unsigned column, bool mayBeEntering) const {
    if (routines.empty())
        return 0;
    uint32_t offset = offsetAt(line, column, version::columnUnit);
    return offset - (!mayBeEntering && offset && routines[routineAt(offset)].start == offset);
}

uint32_t UserFile::offsetOfStart(uint32_t start) const {
    return std::max(start, headerSize) - headerSize;
}

Origin UserFile::originOf(const MapSegment &segment) const {
    if (segment.source == MAP_NONE)
        return {};
    return {&originals[segment.source], segment.line + 1, segment.column + 1};
}

Origin UserFile::originAt(unsigned line, unsigned column) const {
    if (!map)
        return {&file, line, column};
    return originOf(*source_map_at(map, offsetAt(line, column, version::columnUnit)));
}

Origin UserFile::homeAt(uint32_t offset) const {
    return routines.empty() ? Origin{&file} : originOf(*routines[routineAt(offset)].home);
}

Origin UserFile::homeOfTopLevel() const {
    return routines.empty() ? Origin{&file} : originOf(*routines[0].home);
}

std::string UserFile::originalName(uint32_t offset, const std::string &name) const {
    size_t index = routines.empty() || name == topLevelName ? 0 : routineAt(offset);
    if (index == 0)
        return name;
    const Routine &routine = routines[index];
    if (std::exchange(routine.name, name) != name)
        routine.originalName = findOriginalName(routine, name);
    return routine.originalName;
}

UserFile *findUserFile(const Vm *vm, const char *reportedName) {
    auto found = reportedName ? vm->files.find(reportedName) : vm->files.end();
    return found == vm->files.end() ? nullptr : found->second.get();
}

void noteCompiled(Vm *vm, const VmSource &source, JSScript *script, uint32_t headerSize) {
    if (UserFile *file = findUserFile(vm, source.name))
        file->noteCompiled(vm->cx, script, headerSize);
}

void vm_name_file(Vm *vm, const VmFile *file, const SourceMap *map, const VmFile *originals) {
    const UserFile *known = findUserFile(vm, file->name);
    if (known && known->file.id == file->id)
        return;
    auto added = std::make_shared<UserFile>(*file, map, originals);
    vm->files[file->name] = added;
    // Before version 128, stack calls read the name as Latin-1.
    vm->files[toUtf8(vm->cx, JS_NewStringCopyZ(vm->cx, file->name))] = added;
    vm->hasOthersCode |= map || file->is_stepped_over;
}
