#include "replay/replay.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "cli/report_arguments.hpp"
#include "cli/target_arguments.hpp"
#include "replay/replay_json.hpp"
#include "replay/story.hpp"
#include "replay/suite.hpp"
#include "report/coverage_report.hpp"
#include "report/replay_findings.hpp"

namespace stockade::cli {
namespace {

class ReplayCommand : public Command {
public:
    explicit ReplayCommand(Host host) : target_(std::move(host)) {}

    Syntax syntax() override {
        Syntax syntax{
            "replay",
            "Replay logs, checking invariants, expectations and recorded hashes",
            "stockade replay corpora/scenarios/fence-gate-raid.scenario",
            {{"LOG", &paths_, "", "A scenario or a binary log; a folder is a regression suite", true},
             {"--until", &until_, "STEP", "Stop after this step"},
             {"--record", &record_, "OUT.stlog", "Write what was replayed as a binary log, with fresh hashes"},
             {"--brief", &is_brief_, "", "Print only what failed and the summary, as for several logs"}}};
        target_.declare_reference(syntax, "Run the plain reference model in lockstep with the core");
        content_.declare(syntax, ContentArguments::Form::option);
        content_.declare_rules(syntax);
        target_.declare(syntax);
        reports_.declare(syntax);
        reports_.declare_coverage(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        wants_json_ = json;
        const std::vector<std::filesystem::path> logs = logs_under(paths_);
        if (!record_.empty() && logs.size() > 1) {
            throw InputError({}, fmt::format("--record takes one log, and there are {}", logs.size()),
                             "record them one at a time");
        }
        reports_.prepare(logs);
        if (!record_.empty()) target_.require_core("--record");
        target_.start(content_);
        if (logs != paths_ || logs.size() > 1) {
            play_suite(logs);
        } else {
            play(logs.front(), "");
            if (json) print_with_coverage(results_.front());
        }
        const ExitStatus status = reports_.deliver(report_, [](const Finding& /*entry*/) { return false; });
        if (!json) print_out("{}", not_checked_text(report_, notes_wanted()));
        if (!report_.accepted.empty()) spdlog::info("{}", tally_text(report_));
        return has_bad_input_ ? ExitStatus::bad_input : status;
    }

private:
    void print_with_coverage(Json json) const {
        if (report_.coverage) add_coverage(json, *report_.coverage);
        print_out("{}\n", pretty_json(json));
    }

    /// One log that cannot be read does not hide the others' results.
    void play_suite(const std::vector<std::filesystem::path>& logs) {
        is_brief_ = true;

        for (const std::filesystem::path& log : logs) {
            try {
                play(log, printable(log.string()) + ": ");
            } catch (const InputError& error) {
                spdlog::error("{}", error.what());
                has_bad_input_ = true;
                add_unreadable_log(report_, error, log.string());
                results_.push_back({{"log", with_portable_paths(log.string())},
                                    {"passed", false},
                                    {"error", with_portable_paths(error.what())}});
            }
        }
        const std::size_t passed = report_.passed.size();
        if (wants_json_) {
            print_with_coverage({{"passed", passed == logs.size()}, {"logs", results_}});
        } else {
            print_out("{} of {} passed\n", passed, counted(logs.size(), "log"));
        }
    }

    void play(const std::filesystem::path& log, const std::string& prefix) {
        auto [reader, target] = target_.open(log, content_);
        reports_.refuse_overwriting_any_of(reader->header().files);
        Replay replay(std::move(reader), target);
        if (until_) replay.stop_after(*until_, record_.empty());
        if (!record_.empty()) replay.record_to(record_);

        Storyteller storyteller(replay);
        const bool tells_steps = !is_brief_ && !wants_json_;
        std::vector<UnacceptedStep> unaccepted;
        while (replay.has_next()) {
            if (tells_steps) print_out("{}", storyteller.tell_news());
            const StepResult& result = replay.advance();
            if (tells_steps) print_out("{}", storyteller.tell_step(result));
            if (wants_json_ && !result.is_accepted())
                unaccepted.push_back({replay.steps(), result.outcome, std::string(result.reason())});
        }
        replay.finish();

        if (wants_json_) {
            results_.emplace_back(to_json(replay, unaccepted))["log"] = with_portable_paths(log.string());
        } else if (tells_steps) {
            print_out("{}{}", storyteller.tell_news(), storyteller.tell_summary());
        } else {
            print_out("{}{}{}", prefix, storyteller.tell_summary(), replay.passed() ? "" : storyteller.tell_news());
        }
        add_replay(report_, replay, log.string());
        // A story about one game has no use for a list of all that it left out.
        if (target.coverage && (wants_json_ || reports_.wants_coverage()))
            (report_.coverage ? *report_.coverage : report_.coverage.emplace()).add(target.coverage());
    }

    std::vector<std::filesystem::path> paths_;
    ContentArguments content_;
    TargetArguments target_;
    ReportArguments reports_;
    std::optional<std::uint64_t> until_;
    std::filesystem::path record_;
    bool is_brief_ = false;
    bool wants_json_ = false;
    std::vector<Json> results_;
    Report report_{"replay"};
    bool has_bad_input_ = false;
};

}  // namespace

std::unique_ptr<Command> replay_command(const Host& host) { return std::make_unique<ReplayCommand>(host); }

}  // namespace stockade::cli
