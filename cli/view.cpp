#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "cli/target_arguments.hpp"
#include "formats/grid_content.hpp"
#include "replay/recorded_target.hpp"
#include "replay/viewer/page.hpp"

namespace stockade::cli {
namespace {

class ViewCommand final : public Command {
public:
    explicit ViewCommand(Host host) : target_(std::move(host)) {}

    Syntax syntax() override {
        Syntax syntax{"view",
                      "Write a page to step through a log",
                      "stockade view corpora/scenarios/cascade-one-level.scenario -o raid.html",
                      {{"LOG", &log_, "", "A scenario or a binary log", true},
                       {"-o,--out", &page_, "PAGE.html", "The page: one file, which works offline", true},
                       {"--at", &opening_, "STEP", "Open at this step, and not at the first failure"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        target_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        target_.start(content_);
        const viewer::ViewerData data = viewer::viewer_data_of([&] { return start_replay(); }, {.opening = opening_});
        refuse_overwriting(page_, data.files);
        write_file(page_, viewer::page_of(data));

        if (json) {
            print_out("{}\n", pretty_json({{"page", with_portable_paths(page_.string())},
                                           {"steps", data.log_steps},
                                           {"first", std::min(data.start + 1, data.end)},
                                           {"last", data.end},
                                           {"opening", data.opening}}));
        } else {
            const bool is_whole = data.end - data.start == data.log_steps;
            print_out("wrote {}: {}{}, opening at step {}\n", printable(page_.string()),
                      is_whole ? "" : fmt::format("steps {} to {} of ", data.start + 1, data.end),
                      counted(data.log_steps, "step"), data.opening);
        }
        return ExitStatus::clean;
    }

private:
    /// Another game's log can be looked at without its engine.
    std::unique_ptr<Replay> start_replay() {
        auto [reader, target] = target_.open(log_, content_);
        const LogHeader& header = reader->header();
        const bool is_of_another_game = header.needs >= Needs::engine || !header.mods.engine_types.empty() ||
                                        std::ranges::any_of(header.setup.content->spec().tiles, has_no_masks);
        if (!is_of_another_game || target.traits.needs != Needs::nothing)
            return std::make_unique<Replay>(std::move(reader), target);
        auto whole = std::make_unique<BufferedLog>(std::move(reader));
        const Target record = recorded_target(whole->drop_expectations());
        return std::make_unique<Replay>(std::move(whole), record);
    }

    std::filesystem::path log_;
    std::filesystem::path page_;
    std::optional<std::uint64_t> opening_;
    ContentArguments content_;
    TargetArguments target_;
};

}  // namespace

std::unique_ptr<Command> view_command(const Host& host) { return std::make_unique<ViewCommand>(host); }

}  // namespace stockade::cli
