#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "fuzz/shrinker.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/replay.hpp"
#include "replay/structure_history.hpp"

namespace stockade::cli {
namespace {

class ShrinkCommand : public Command {
public:
    explicit ShrinkCommand(Invariants invariants) : invariants_(std::move(invariants)) {}

    Syntax syntax() override {
        Syntax syntax{
            "shrink",
            "Cut a log down until no step can go and keep its violation",
            "stockade shrink report.stlog -o short.scenario",
            {{"LOG", &input_, "", "A scenario or a binary log", true},
             {"-o,--out", &output_, "OUT", "A binary log if it ends in .stlog, and otherwise a scenario", true},
             {"--invariant", &invariant_, "NAME", "Keep the first violation of this one (default: the first of any)"},
             {"--structure", &structure_, "NAME", "Keep this structure's whole history instead, violation or not"},
             {"--reference", &with_reference_, "", "Parting from the plain reference model is a violation too"}}};
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        if (!structure_.empty()) return cut_to_history(json);
        const Invariants invariants = with_reference_ ? with_reference(invariants_) : invariants_;
        Replay replay(open_log(input_, {content_.paths(), content_.rules()}), invariants);
        refuse_overwriting(output_, replay.header().files);
        Log log{replay.header()};
        for (; replay.has_next(); replay.advance()) log.steps.push_back(replay.step());
        replay.finish();
        log.labels = replay.labels();

        const Shrunk shrunk = shrink(std::move(log), failure_of(replay), invariants).value();
        write_log(shrunk.log, output_);
        const Finding& finding = shrunk.finding;
        if (json) {
            fmt::print("{}\n", pretty_json({{"steps_before", replay.steps()},
                                            {"steps", shrunk.log.steps.size()},
                                            {"invariant", finding.id},
                                            {"type", finding.type},
                                            {"part", finding.part},
                                            {"message", finding.message}}));
        } else {
            fmt::print("{}\n", printable(fmt::format("{}: from {} to {}, with {}: {}", output_.string(),
                                                     counted(replay.steps(), "step"), shrunk.log.steps.size(),
                                                     finding.id, finding.message)));
        }
        return ExitStatus::clean;
    }

private:
    ExitStatus cut_to_history(bool json) const {
        if (!invariant_.empty()) {
            throw InputError({}, "--structure and --invariant ask for different logs",
                             "run one, and then the other on its output");
        }
        const Log log = history_of(*open_log(input_, {content_.paths(), content_.rules()}), structure_);
        write_log(log, output_);
        fmt::print("{}\n", json ? pretty_json({{"steps", log.steps.size()}, {"structure", structure_}})
                                : printable(fmt::format("{}: the history of {}, in {}", output_.string(), structure_,
                                                        counted(log.steps.size(), "step"))));
        return ExitStatus::clean;
    }

    /// The first violation, and one that the log does not expect before one that it does.
    const Finding& failure_of(const Replay& replay) const {
        const Violation* first = nullptr;
        const auto rank = [&](const Violation& violation) {
            return std::pair(replay.is_expected(violation), violation.step);
        };
        for (const Violation& violation : replay.violations()) {
            if (!invariant_.empty() && violation.finding.id != invariant_) continue;
            if (first == nullptr || rank(violation) < rank(*first)) first = &violation;
        }
        if (first != nullptr) return first->finding;
        throw InputError(
            {input_.string()},
            fmt::format("it breaks {}, so there is no failure to keep",
                        invariant_.empty() ? "no invariant" : "no " + invariant_),
            "check its rules and content with `replay`; a failed expectation or a changed hash cannot be shrunk, "
            "and --structure NAME keeps a history");
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::string invariant_;
    std::string structure_;
    bool with_reference_ = false;
    ContentArguments content_;
    Invariants invariants_;
};

}  // namespace

std::unique_ptr<Command> shrink_command(const Invariants& invariants) {
    return std::make_unique<ShrinkCommand>(invariants);
}

}  // namespace stockade::cli
