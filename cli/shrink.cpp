#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/paths.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "cli/target_arguments.hpp"
#include "fuzz/expectation_shrinker.hpp"
#include "fuzz/shrinker.hpp"
#include "replay/replay.hpp"
#include "replay/structure_history.hpp"

namespace stockade::cli {
namespace {

class ShrinkCommand : public Command {
public:
    explicit ShrinkCommand(Host host) : target_(std::move(host)) {}

    Syntax syntax() override {
        Syntax syntax{
            "shrink",
            "Cut a log down until no step can go and keep its failure",
            "stockade shrink report.stlog -o short.scenario",
            {{"LOG", &input_, "", "A scenario or a binary log", true},
             {"-o,--out", &output_, "OUT", "A binary log if it ends in .stlog, and otherwise a scenario", true},
             {"--invariant", &invariant_, "NAME", "Keep the first violation of this one (default: the first of any)"},
             {"--structure", &structure_, "NAME", "Keep this structure's whole history instead, violation or not"}}};
        target_.declare_reference(syntax, "Treat a difference from the plain reference model as a violation too");
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        target_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        if (!structure_.empty()) target_.require_core("--structure");
        target_.start(content_);
        auto [reader, target] = target_.open(input_, content_);
        if (!structure_.empty()) return cut_to_history(*reader, json);
        refuse_overwriting(output_, reader->header().files);
        // What is wrong before any step is no failure of the log's.
        for (const Finding& finding : std::exchange(target.findings, {})) {
            if (!finding.is_gap()) log_warning({finding.where, finding.text(), finding.advice()});
        }
        Replay replay(std::move(reader), target);
        Log log{replay.header()};
        log.header.needs = target.traits.needs;
        for (; replay.has_next(); replay.advance()) log.steps.push_back(replay.step());
        replay.finish();
        log.labels = replay.labels();
        return keep_failure(replay, std::move(log), target, json);
    }

private:
    ExitStatus keep_failure(const Replay& replay, Log log, const Target& target, bool json) const {
        const Violation* violation = violation_to_keep(replay);
        const FailedExpectation* expectation = expectation_to_keep(replay);
        std::optional<Shrunk> shrunk;
        if (expectation != nullptr && (violation == nullptr || replay.is_expected(*violation))) {
            if (extension_of(output_.string()) == ".stlog") {
                throw InputError({output_.string()}, "a binary log cannot hold the expectation that fails",
                                 "give it a name that ends in .scenario");
            }
            if (std::optional<Log> shorter = shrink_for_expectation(std::move(log), *expectation, target)) {
                write_log(*shorter, output_, expectation->expectation.text);
                shrunk =
                    Shrunk{std::move(*shorter), {.rule = rule("failed-expectation"), .message = expectation->message}};
            }
        } else if (violation != nullptr) {
            shrunk = shrink(std::move(log), *violation, target);
            if (shrunk) write_log(shrunk->log, output_);
        } else {
            throw InputError({input_.string()},
                             fmt::format("it breaks {}, so there is no failure to keep",
                                         invariant_.empty() ? "no invariant" : "no " + invariant_),
                             "check its rules and content with `replay`; a changed hash cannot be shrunk, "
                             "and --structure NAME keeps a history");
        }
        if (!shrunk) {
            throw InputError({input_.string()}, "it failed once, and not when it was played again",
                             "look for anything in the game that is random or timed by a real clock");
        }
        if (shrunk->was_cut_short) log_warning({{}, "shrinking ran out of time", "shrink the result again to go on"});
        print(*shrunk, replay.steps(), json);
        return ExitStatus::clean;
    }

    void print(const Shrunk& shrunk, std::uint64_t steps_before, bool json) const {
        const Finding& finding = shrunk.finding;
        if (json) {
            print_out("{}\n", pretty_json({{"steps_before", steps_before},
                                           {"steps", shrunk.log.steps.size()},
                                           {"invariant", finding.id()},
                                           {"type", finding.subject.type},
                                           {"part", with_portable_paths(finding.subject.name)},
                                           {"message", with_portable_paths(finding.text())}}));
        } else {
            print_out("{}\n", printable(fmt::format("{}: from {} to {}, with {}: {}", output_.string(),
                                                    counted(steps_before, "step"), shrunk.log.steps.size(),
                                                    finding.id(), finding.text())));
        }
    }

    ExitStatus cut_to_history(LogReader& reader, bool json) const {
        if (!invariant_.empty()) {
            throw InputError({}, "--structure and --invariant ask for different logs",
                             "run one, and then the other on its output");
        }
        const Log log = history_of(reader, structure_);
        write_log(log, output_);
        print_out("{}\n", json ? pretty_json({{"steps", log.steps.size()}, {"structure", structure_}})
                               : printable(fmt::format("{}: the history of {}, in {}", output_.string(), structure_,
                                                       counted(log.steps.size(), "step"))));
        return ExitStatus::clean;
    }

    /// The first violation, and one that the log does not expect before one that it does.
    const Violation* violation_to_keep(const Replay& replay) const {
        const Violation* first = nullptr;
        const auto rank = [&](const Violation& violation) {
            return std::tuple(replay.is_expected(violation), violation.finding.is_excused(), violation.step);
        };
        for (const Violation& violation : replay.violations()) {
            if (!invariant_.empty() && violation.finding.id() != invariant_) continue;
            if (first == nullptr || rank(violation) < rank(*first)) first = &violation;
        }
        return first;
    }

    /// The first, unless an invariant is asked for. An invariant that holds does so in an empty log too.
    const FailedExpectation* expectation_to_keep(const Replay& replay) const {
        for (const FailedExpectation& failure : replay.failed_expectations()) {
            if (invariant_.empty() && failure.expectation.kind != Expectation::Kind::violation) return &failure;
        }
        return nullptr;
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::string invariant_;
    std::string structure_;
    ContentArguments content_;
    TargetArguments target_;
};

}  // namespace

std::unique_ptr<Command> shrink_command(const Host& host) { return std::make_unique<ShrinkCommand>(host); }

}  // namespace stockade::cli
