#include "bench/gate/gate.hpp"

#include <set>
#include <system_error>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"

namespace stockade::gate {
namespace {

bool is_program(const std::filesystem::path& path) {
    // A pipe can be read only once, and cannot be run.
    if (path == "-" || std::filesystem::is_other(path) || std::filesystem::is_directory(path)) return false;
    InputFile file(path);
    return file.peek(4) == "\177ELF" || file.peek(2) == "#!";
}

std::set<std::filesystem::path> result_files_at(const std::filesystem::path& path) {
    if (!std::filesystem::is_directory(path)) return {path};
    std::set<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
        const std::string name = to_lower(entry->path().filename().string());
        if (name.ends_with(".json") && !name.starts_with('.') && !entry->is_directory()) files.insert(entry->path());
    }
    if (error)
        throw InputError({path.string()}, "cannot list this folder: " + error.message(), "check its permissions");
    if (files.empty())
        throw InputError(
            {path.string()}, "this folder has no .json file",
            "give a folder of results or a file; or for two versions of a game, add --game DIR or --adapter FILE");
    return files;
}

Results read_results(const std::filesystem::path& path) {
    Results results;
    for (const std::filesystem::path& file : result_files_at(path))
        results.add(decode_text(read_file(file), file.string()), file.string());
    return results;
}

}  // namespace

Comparison compare(const std::filesystem::path& base, const std::filesystem::path& candidate,
                   const GateOptions& options) {
    Comparison comparison{base.string(), candidate.string(), options.measure, options.threshold};
    const bool programs = is_program(base);
    if (programs != is_program(candidate)) {
        throw InputError({(programs ? base : candidate).string()}, "this is a program, and the other side is not",
                         "give two benchmark programs, or two JSON files");
    }
    if (programs) {
        compare_programs(comparison, options);
    } else if (options.measure == Measure::instructions || options.repetitions || !options.logs.empty()) {
        throw InputError({base.string()}, "--instructions, --repetitions and --log run programs, and this is not one",
                         "leave them out, or give two benchmark programs");
    } else {
        const Results base_results = read_results(base);
        compare_results(comparison, base_results, read_results(candidate), options);
    }
    return comparison;
}

}  // namespace stockade::gate
