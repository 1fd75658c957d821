#include "bench/gate/gate.hpp"

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/text_encoding.hpp"

namespace stockade::gate {
namespace {

bool is_program(const std::filesystem::path& path) {
    // A pipe can be read only once, and cannot be run.
    if (path == "-" || std::filesystem::is_other(path)) return false;
    InputFile file(path);
    return file.peek(4) == "\177ELF" || file.peek(2) == "#!";
}

Results read_results(const std::filesystem::path& path) {
    return parse_results(decode_text(read_file(path), path), path);
}

}  // namespace

Comparison compare(const std::filesystem::path& base, const std::filesystem::path& candidate,
                   const GateOptions& options) {
    Comparison comparison{base, candidate, options.measure, options.threshold};
    const bool programs = is_program(base);
    if (programs != is_program(candidate)) {
        throw InputError({programs ? base : candidate}, "this is a program, and the other side is not",
                         "give two benchmark programs, or two JSON files");
    }
    if (programs) {
        compare_programs(comparison, options);
    } else if (options.measure == Measure::instructions || options.repetitions || !options.logs.empty()) {
        throw InputError({base}, "--instructions, --repetitions and --log run programs, and this is not one",
                         "leave them out, or give two benchmark programs");
    } else {
        const Results base_results = read_results(base);
        compare_results(comparison, base_results, read_results(candidate), options.filter.value_or(""));
    }
    return comparison;
}

}  // namespace stockade::gate
