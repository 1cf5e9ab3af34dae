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

    // Offsets in the code.
    std::vector<uint32_t> loopHeads() const;

    // A bare loop, such as `for (;;)`, has a head with no position of its own, which SpiderMonkey
    // reports at whatever code comes before. This gives its true one, and 0 for any other loop.
    struct Loop {
        unsigned line, column; // which count from 1
        bool hasSeveralLines;
    };
    Loop loopAt(uint32_t head) const;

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

// In bytes of the compiled text. A function starts at its parameters, after its heading.
struct TextRange {
    uint32_t start, end, heading;
};
TextRange textOf(JSScript *script);

struct Instruction {
    JSScript *script;
    uint32_t offset;
    size_t depth;      // of the stack
    size_t callsAbove; // built-ins and embedded code
    bool topBegins;    // the topmost call has run nothing yet
};

// What the innermost call into the file called `fileName` is running. It takes time for each call
// on the stack.
std::optional<Instruction> runningInstruction(JSContext *cx, const std::string &fileName);
