// Reads a script's bytecode, for facts that SpiderMonkey's interface does not give. The layout
// is private, and the same in every version that we build with: self_check.cpp makes sure.
#pragma once

#include "engine/vm/internal.hpp"

#include <optional>

class Bytecode {
  public:
    // `script` must have begun to run. Nothing may collect garbage while this object is in use.
    explicit Bytecode(JSScript *script);

    static bool isReadable(JSContext *cx, JSScript *script);

    // The head of a loop that has no position of its own, as in `for (;;)`. SpiderMonkey reports
    // it at whatever code comes before.
    struct BareLoop {
        uint32_t head; // an offset in the code
        unsigned reportedLine, line;
    };
    std::vector<BareLoop> bareLoops() const;

    // Whether the generator's resume point number `point` lies behind the yield of a `yield*`.
    bool resumesDelegation(uint32_t point) const;

  private:
    struct Data;
    template <typename Item>
    mozilla::Span<const Item> table(unsigned which) const;
    uint8_t *code() const;

    JSScript *script;
    Data *data;
};

// Null for what is no function of JavaScript's. JS_GetFunctionScript would compile one that has not
// run yet, and crash if the stack is too full for that. Such a script knows only its file and line.
JSScript *scriptOf(JSObject *function);

struct Instruction {
    JSScript *script;
    uint32_t offset;
    size_t depth; // of the stack
};

// What the innermost call is running, if that is code of the file called `fileName`. It takes time
// for each call on the stack.
std::optional<Instruction> runningInstruction(JSContext *cx, const std::string &fileName);
