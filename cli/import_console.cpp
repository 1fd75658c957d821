#include "cli/import_console.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "cli/print.hpp"
#include "engines/process/console_log.hpp"
#include "replay/scenario/directives.hpp"

namespace stockade::cli {

bool are_console_logs(std::span<const std::filesystem::path> files) {
    // An admin log may be huge, and a player may type anything into its chat.
    return std::ranges::any_of(files, [](const std::filesystem::path& file) {
        return extension_of(file.string()) != ".adm" && is_console_log(file);
    });
}

ExitStatus import_console_logs(std::span<const std::filesystem::path> files, ContentArguments content,
                               const ConsoleImportOptions& options) {
    const auto& [out, until, disclosure, json] = options;
    if (extension_of(out.string()) == ".stlog") {
        throw InputError({out.string()}, "a binary log cannot hold the game's replies",
                         "give it a name that ends in .scenario");
    }
    const std::optional<std::uint64_t> last_line = until.empty() ? total_max : parse_number<std::uint64_t>(until);
    if (!last_line)
        throw InputError({}, "for a game's console output, --until takes a line's number", "write it as --until 120");

    ConsoleLog log;
    for (const std::filesystem::path& file : files)
        log.read(InputFile(file), &file == &files.back() ? *last_line : total_max);
    content.given.engine_types = log.types();
    const LoadedContent loaded = content.load();
    LogHeader header = header_for(loaded, content.paths(), loaded.default_rules);
    header.files.insert(header.files.begin(), files.begin(), files.end());
    const ConsoleScenario scenario = log.scenario(header, disclosure);
    log_warnings(scenario.errors);

    const std::string text = directives_text(header, out.empty() ? out : absolute(out).parent_path()) + scenario.text;
    if (!out.empty()) {
        refuse_overwriting(out, header.files);
        write_file(out, text);
    }
    if (json) {
        print_out("{}\n", pretty_json({{"passed", scenario.errors.empty()},
                                       {"steps", scenario.steps},
                                       {"expectations", scenario.expectations},
                                       {"scenario", text}}));
    } else if (out.empty()) {
        print_out("{}", text);
    } else {
        print_out("{}: {} and {}\n", printable(out.string()), counted(scenario.steps, "step"),
                  counted(scenario.expectations, "expectation"));
    }
    return scenario.errors.empty() ? ExitStatus::clean : ExitStatus::found;
}

}  // namespace stockade::cli
