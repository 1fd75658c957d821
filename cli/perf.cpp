#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/report.hpp"
#include "cli/commands.hpp"
#include "cli/perf_versions.hpp"
#include "cli/print.hpp"
#include "replay/log.hpp"
#include "replay/suite.hpp"

namespace stockade::cli {
namespace {

bool is_a_dayz_mod(const std::filesystem::path& path) {
    std::error_code counts_as_absent;
    return extension_of(path.string()) == ".pbo" || exists(path / "config.cpp", counts_as_absent);
}

void add_threshold(gate::GateOptions& options, const std::string& word) {
    const std::size_t equals = word.rfind('=');
    const std::optional<double> percent = parse_number<double>(word.substr(equals + 1));
    if (!percent || !std::isfinite(*percent) || *percent < 0) {
        throw InputError({}, fmt::format("--threshold needs a number that is not negative, and has \"{}\"", word),
                         "write it as --threshold 10, or for some rows as --threshold 'REGEX=10'");
    }
    if (equals == std::string::npos) {
        options.threshold = *percent / 100;
    } else {
        options.own_thresholds.push_back({word.substr(0, equals), *percent / 100});
    }
}

class PerfCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            "perf",
            "Fail if a mod, a game, an engine or a benchmark got slower",
            "stockade perf old/MyMod MyMod --game DayZ",
            {{"BASE", &base_, "", "A mod, a Roblox game, or a Google Benchmark program or its JSON output"},
             {"NEW", &new_, "", "The same, for the new version"},
             {"--engine", &engines_, "COMMAND", "Given twice, in place of BASE and NEW: time two engines"},
             {"--threshold", &thresholds_, "[REGEX=]PERCENT",
              "The largest slowdown that passes (default 5), in all rows or in those that match; repeatable"},
             {"--flaky", &flaky_, "REGEX", "Show these rows, and let them decide nothing; repeatable"},
             {"--instructions", &instructions_, "",
              "Count a program's instructions with callgrind, in place of timing it"},
             {"--filter", &filter_, "REGEX", "Only these rows"},
             {"--log", &logs_, "LOG", "Play this log, or folder of logs, in place of the usual games; repeatable"},
             {"--repetitions", &repetitions_, "N", "Rounds of timing (default 20; 1 with --instructions)"},
             {"--markdown", &markdown_, "FILE", "Also write a report for a pull request"},
             {"--svg", &svg_, "FILE", "Also plot the intervals"}}};
        targets_.declare_game(syntax);
        targets_.declare_adapter(syntax);
        targets_.declare_engine_options(syntax);
        content_.declare(syntax, ContentArguments::Form::option);
        return syntax;
    }

    ExitStatus run(bool json) override {
        // Opened first, so that a wrong path does not cost a long measurement.
        std::optional<OutputFile> markdown;
        std::optional<OutputFile> svg;
        open(markdown, markdown_);
        open(svg, svg_);

        const gate::Comparison comparison = engines_.empty() ? compare_paths() : compare_engines();
        print_out("{}", json ? pretty_json(to_json(comparison)) + "\n" : to_text(comparison));
        publish(markdown, to_markdown(comparison));
        publish(svg, to_svg(comparison));
        if (comparison.decision() == gate::Decision::pass) return ExitStatus::clean;
        return comparison.decision() == gate::Decision::fail ? ExitStatus::found : ExitStatus::inconclusive;
    }

private:
    gate::Comparison compare_paths() const {
        if (base_.empty() || new_.empty())
            throw InputError({}, "BASE and NEW are required", "name the two versions, or give --engine twice");
        if (!targets_.names_a_game() && !targets_.names_an_adapter() && !is_a_dayz_mod(base_)) {
            // Opened here, so that a bad log is not blamed on the programs.
            for (const std::filesystem::path& log : logs_under(logs_)) open_log(log);
            return gate::compare(base_, new_,
                                 options(instructions_ ? gate::Measure::instructions : gate::Measure::time));
        }
        if (instructions_ || repetitions_)
            throw InputError({}, "the work of scripts is counted exactly, and once",
                             "leave out --instructions and --repetitions");
        const gate::GateOptions chosen = options(gate::Measure::work);
        const gate::Versions versions = script_versions(base_, new_, content_, targets_);
        gate::Comparison comparison{base_.string(), new_.string(), chosen.measure, chosen.threshold};
        gate::compare_work(comparison, versions, games_in(logs_, versions), chosen);
        return comparison;
    }

    gate::Comparison compare_engines() const {
        if (engines_.size() != 2 || !base_.empty())
            throw InputError({}, "two engines are compared, and nothing beside them",
                             "write it as --engine OLD --engine NEW");
        if (instructions_ || !logs_.empty())
            throw InputError({}, "engines are timed on worlds that Stockade grows",
                             "leave out --instructions and --log");
        const gate::GateOptions chosen = options(gate::Measure::requests);
        gate::Comparison comparison{engines_[0], engines_[1], chosen.measure, chosen.threshold};
        gate::compare_engines(comparison, engine_versions(engines_[0], engines_[1], content_, targets_), chosen);
        return comparison;
    }

    gate::GateOptions options(gate::Measure measure) const {
        gate::GateOptions options{.measure = measure, .flaky = flaky_, .repetitions = repetitions_, .logs = logs_};
        if (instructions_ && !can_count_instructions()) {
            throw InputError({}, "--instructions needs Linux, since Valgrind counts them",
                             "leave it out to compare times, or run this on Linux");
        }
        for (const std::string& threshold : thresholds_) add_threshold(options, threshold);
        if (!filter_.empty()) options.filter = filter_;
        return options;
    }

    void open(std::optional<OutputFile>& file, const std::filesystem::path& path) const {
        if (path.empty()) return;
        refuse_overwriting(path, std::array{base_, new_});
        refuse_overwriting(path, logs_);
        file.emplace(path);
    }

    static void publish(std::optional<OutputFile>& file, std::string_view text) {
        if (!file) return;
        file->write(text);
        file->publish();
    }

    std::filesystem::path base_;
    std::filesystem::path new_;
    std::vector<std::string> engines_;
    ContentArguments content_;
    TargetArguments targets_;
    std::vector<std::string> thresholds_;
    std::vector<std::string> flaky_;
    bool instructions_ = false;
    std::string filter_;
    std::optional<std::uint64_t> repetitions_;
    std::vector<std::filesystem::path> logs_;
    std::filesystem::path markdown_;
    std::filesystem::path svg_;
};

}  // namespace

std::unique_ptr<Command> perf_command() { return std::make_unique<PerfCommand>(); }

}  // namespace stockade::cli
