#include "replay/scenario/show.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/json.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "cli/commands.hpp"
#include "cli/print.hpp"

namespace stockade::cli {
namespace {

class ShowCommand : public Command {
public:
    Syntax syntax() override {
        return {"show",
                "Print a log as a scenario",
                "stockade show corpora/golden/mid-game.stlog -o shown",
                {{"LOG", &log_, "", "A binary log or a scenario", true},
                 {"-o,--out", &folder_, "DIR",
                  "Also write it here, with the content, terrain and snapshot that it needs"}}};
    }

    ExitStatus run(bool json) override {
        std::string text;
        const Shown shown = show(*open_log(log_), folder_, [&](std::string_view lines) {
            if (json) {
                text += lines;
            } else {
                print_out("{}", lines);
            }
        });
        const std::vector<std::string> written = names_of(shown.written);
        const std::vector<std::string> missing = names_of(shown.missing);
        for (const std::string& file : written) spdlog::info("wrote {}", printable(file));
        if (!missing.empty()) {
            log_warning({{log_.string()},
                         fmt::format("the scenario names files that were not written: {}", fmt::join(missing, ", ")),
                         "add `-o DIR` to write it with all that it needs"});
        }
        if (json) {
            print_out(
                "{}\n",
                pretty_json({{"steps", shown.steps}, {"scenario", text}, {"written", written}, {"missing", missing}}));
        }
        return ExitStatus::clean;
    }

private:
    static std::vector<std::string> names_of(const std::vector<std::filesystem::path>& paths) {
        std::vector<std::string> names;
        names.reserve(paths.size());
        for (const std::filesystem::path& path : paths) names.push_back(with_portable_paths(path.generic_string()));
        return names;
    }

    std::filesystem::path log_;
    std::filesystem::path folder_;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<ShowCommand>(); }

}  // namespace stockade::cli
