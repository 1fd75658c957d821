// Any text is parsed and resolved, and each of its mistakes has a place.
#include "base/assert.hpp"
#include "enforce/compiler/program.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        enforce::Syntax syntax;
        syntax.add("fuzz.c", bytes);
        enforce::Program program(syntax);
        program.compile_all(enforce::Author::judged);
        for (const enforce::Problem& problem : program.problems()) STOCKADE_ASSERT(problem.script != nullptr);
        if (!program.problems().empty())
            throw InputError(program.problems().front().where(), program.problems().front().cause, "");
    });
}
