#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/engine_arguments.hpp"
#include "replay/viewer/page.hpp"

namespace stockade::cli {
namespace {

class ViewCommand final : public Command {
public:
    explicit ViewCommand(Invariants invariants) : invariants_(std::move(invariants)) {}

    Syntax syntax() override {
        Syntax syntax{"view",
                      "Write a page to step through a log",
                      "stockade view corpora/scenarios/cascade-one-level.scenario -o raid.html",
                      {{"LOG", &log_, "", "A scenario or a binary log", true},
                       {"-o,--out", &page_, "PAGE.html", "The page: one file, which works offline", true},
                       {"--at", &opening_, "STEP", "Open at this step, and not at the first failure"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        engine_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        std::optional<EngineSetup> engine = engine_.start(content_);
        if (engine_.may_have_scripts()) engine = engine_.scripts_for(peek_at_log()->header(), false);
        const viewer::Film film = viewer::make_film(log_, {.overrides = {content_.paths(), content_.rules()},
                                                           .opening = opening_,
                                                           .invariants = invariants_,
                                                           .engine = engine});
        refuse_overwriting(page_, film.files);
        write_file(page_, viewer::page_of(film));

        if (json) {
            fmt::print("{}\n", pretty_json({{"page", page_.string()},
                                            {"steps", film.log_steps},
                                            {"first", std::min(film.start + 1, film.end)},
                                            {"last", film.end},
                                            {"opening", film.opening}}));
        } else {
            const bool is_whole = film.end - film.start == film.log_steps;
            fmt::print("wrote {}: {}{}, opening at step {}\n", printable(page_.string()),
                       is_whole ? "" : fmt::format("steps {} to {} of ", film.start + 1, film.end),
                       counted(film.log_steps, "step"), film.opening);
        }
        return ExitStatus::clean;
    }

private:
    /// Standard input is left unread, since the film needs all of it.
    std::unique_ptr<LogReader> peek_at_log() const {
        const LogOverrides overrides{content_.paths(), content_.rules()};
        if (log_ != "-") return open_log(log_, overrides);
        return open_log(InputFile("standard input", std::string(peek_standard_input(text_file_bytes_max))), overrides);
    }

    std::filesystem::path log_;
    std::filesystem::path page_;
    std::optional<std::uint64_t> opening_;
    ContentArguments content_;
    EngineArguments engine_;
    Invariants invariants_;
};

}  // namespace

std::unique_ptr<Command> view_command(const Invariants& invariants) {
    return std::make_unique<ViewCommand>(invariants);
}

}  // namespace stockade::cli
