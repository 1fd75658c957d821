#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/platform.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/report.hpp"
#include "cli/commands.hpp"
#include "replay/log.hpp"
#include "replay/suite.hpp"

namespace stockade::cli {
namespace {

class PerfCommand : public Command {
public:
    Syntax syntax() override {
        return {
            "perf",
            "Fail if a benchmark got slower",
            "stockade perf old/stockade-bench build/bin/stockade-bench --instructions",
            {{"BASE", &base_, "", "A Google Benchmark program, or its JSON output: a file or a folder", true},
             {"NEW", &new_, "", "The same, for the new version", true},
             {"--threshold", &threshold_percent_, "PERCENT", "The largest slowdown that passes (default 5)"},
             {"--instructions", &instructions_, "", "Count instructions with callgrind, which noise does not touch"},
             {"--filter", &filter_, "REGEX", "Only these benchmarks (default all; ^replay/ with --instructions)"},
             {"--log", &logs_, "LOG", "Benchmark this log, or folder of logs, in place of the suites; repeatable"},
             {"--repetitions", &repetitions_, "N", "Runs of each program (default 20; 1 with --instructions)"},
             {"--markdown", &markdown_, "FILE", "Also write a report for a pull request"},
             {"--svg", &svg_, "FILE", "Also plot the intervals"}}};
    }

    ExitStatus run(bool json) override {
        // Opened first, so that a wrong path does not cost a long measurement.
        std::optional<OutputFile> markdown;
        std::optional<OutputFile> svg;
        open(markdown, markdown_);
        open(svg, svg_);

        // Opened here, so that a bad log is not blamed on the programs.
        for (const std::filesystem::path& log : logs_under(logs_)) open_log(log);

        const gate::Comparison comparison = gate::compare(base_, new_, options());
        fmt::print("{}", json ? pretty_json(to_json(comparison)) + "\n" : to_text(comparison));
        publish(markdown, to_markdown(comparison));
        publish(svg, to_svg(comparison));
        if (comparison.decision() == gate::Decision::pass) return ExitStatus::clean;
        return comparison.decision() == gate::Decision::fail ? ExitStatus::found : ExitStatus::inconclusive;
    }

private:
    gate::GateOptions options() const {
        gate::GateOptions options{.repetitions = repetitions_, .logs = logs_};
        if (instructions_ && !can_count_instructions()) {
            throw InputError({}, "--instructions needs Linux, since Valgrind counts them",
                             "leave it out to compare times, or run this on Linux");
        }
        if (instructions_) options.measure = gate::Measure::instructions;
        if (threshold_percent_) options.threshold = *threshold_percent_ / 100;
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
    std::optional<double> threshold_percent_;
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
