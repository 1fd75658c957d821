#include "replay/diff/diff.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/diff_mods.hpp"
#include "cli/print.hpp"
#include "replay/diff/changes.hpp"

namespace stockade::cli {
namespace {

class DiffCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            "diff",
            "Compare two logs step by step, or see whether a mod's update harms saved bases",
            "stockade diff corpora/scenarios/cascade-standard.scenario --rules dayz-1.29",
            {{"LOG", &a_, "", "Side A: a scenario, a binary log, a changes file, or a mod's old version", true},
             {"OTHER", &b_, "", "Side B, to which --content and --rules apply; by default the same log"},
             {"-o,--out", &out_, "FILE", "Instead, write what every step changes, to compare with another build's"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        target_.declare_game(syntax);
        reports_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        if (names_a_mod(a_) && !b_.empty() && out_.empty()) return diff_mods(a_, b_, content_, target_, reports_, json);
        if (target_.names_a_game()) {
            throw InputError({},
                             "--game and --profile are for two versions of a mod, and logs are compared on the core",
                             "leave them out, or give them to `replay`");
        }
        if (reports_.is_any_given()) {
            throw InputError({}, "baselines, reports and --fail-on are for two versions of a mod, and not for logs",
                             "leave them out, or give them to `replay`");
        }
        const LogOverrides overrides{content_.paths(), content_.rules()};
        if (!out_.empty()) return write(overrides, json);
        if (b_.empty() && overrides.empty()) {
            throw InputError({a_.string()}, "there is nothing to compare it with",
                             "add a second log, `--content PATH` or `--rules R`; or `-o FILE` to compare two builds");
        }
        const LogDiff diff = diff_files(a_, b_.empty() ? a_ : b_, overrides);
        print_out("{}", json ? pretty_json(to_json(diff)) + '\n' : to_text(diff));
        return diff.is_same() ? ExitStatus::clean : ExitStatus::found;
    }

private:
    ExitStatus write(const LogOverrides& overrides, bool json) const {
        if (!b_.empty()) throw InputError({}, "-o writes the changes of one log, and there are two", "leave one out");
        const std::uint64_t steps = write_changes(open_log(a_, overrides), out_);
        print_out("{}\n",
                  json
                      ? pretty_json({{"steps", steps}, {"written", Json::array({with_portable_paths(out_.string())})}})
                      : fmt::format("wrote the changes of {} to {}", counted(steps, "step"), printable(out_.string())));
        return ExitStatus::clean;
    }

    std::filesystem::path a_;
    std::filesystem::path b_;
    std::filesystem::path out_;
    ContentArguments content_;
    TargetArguments target_;
    ReportArguments reports_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace stockade::cli
