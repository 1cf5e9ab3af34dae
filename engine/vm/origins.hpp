// The one place where a position in the code that runs becomes one in a file that the user knows.
#pragma once

#include "engine/vm/runtime.h"

#include <jspubtd.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct Origin {
    const VmFile *file = nullptr;  // null for code that a translator added
    unsigned line = 0, column = 0; // from 1

    bool isUsers() const {
        return file && !file->is_stepped_over;
    }
    Site site() const {
        return file ? Site{file->id, line} : Site{};
    }
};

// A file whose code runs. Its lines and columns count from 1, as in a stack. An offset counts the
// bytes of its code, and a start is where SpiderMonkey says that a function's text begins.
class UserFile {
  public:
    UserFile(const VmFile &file, const SourceMap *map, const VmFile *originals);

    // `script` is all of it, behind `headerSize` bytes on the first line. Null if it did not parse.
    void noteCompiled(JSContext *cx, JSScript *script, uint32_t headerSize);

    Origin originAt(unsigned line, unsigned column) const;
    Origin originOf(const MapSegment &segment) const;
    // These two need a map.
    uint32_t offsetAt(unsigned line, unsigned column, ColumnUnit unit) const;
    uint32_t offsetOfStart(uint32_t start) const;
    // One that lies in the function which a stack's call runs.
    uint32_t offsetOfCall(unsigned line, unsigned column, bool mayBeEntering) const;

    // Where the function that holds this offset begins. That is in the user's code if any of its
    // own code is: a bundle's top level mixes several files. With no map the line is 0.
    Origin homeAt(uint32_t offset) const;
    Origin homeOfTopLevel() const;
    // What the user called the function of this name that holds the offset.
    std::string originalName(uint32_t offset, const std::string &name) const;

    VmFile file;
    const SourceMap *map;
    std::vector<VmFile> originals;
    unsigned lineCount;

  private:
    struct Routine {
        uint32_t heading, start, end;
        size_t outer = 0;
        const MapSegment *home = nullptr;
        // The latest that was asked for. SpiderMonkey may name a function only as its maker runs.
        mutable std::optional<std::string> name{};
        mutable std::string originalName{};
    };

    struct Declaration {
        std::string keyword, name;
    };

    void listRoutines(JSContext *cx, JSScript *top);
    void findHomes();
    size_t routineAt(uint32_t offset) const;
    Declaration declarationOf(const Routine &routine) const;
    bool wrapsFile(const Routine &routine) const;
    std::string findOriginalName(const Routine &routine, const std::string &name) const;
    const char *mappedName(const Routine &routine, const std::string &name) const;

    mutable std::map<uint32_t, std::shared_ptr<CodeIndex>> originalIndexes; // by source
    uint32_t headerSize = 0;
    std::vector<Routine> routines; // by start, and the whole file first; none without a map
};
