// The arguments that say what fails a command and which reports it writes, as every command spells them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "cli/command.hpp"
#include "report/baseline.hpp"
#include "report/outputs.hpp"

namespace stockade::cli {

/// Notes are folded unless `-v` is given.
Notes notes_wanted();

class ReportArguments {
public:
    /// Adds `--fail-on`, `--baseline`, `--update-baseline`, `--junit` and `--sarif`.
    void declare(Syntax& syntax);
    /// Adds `--coverage` and `--require-coverage`.
    void declare_coverage(Syntax& syntax);
    bool wants_coverage() const { return !lcov_.empty() || coverage_percent_min_; }
    bool is_any_given() const {
        return updates_baseline_ || !(fail_on_.empty() && baseline_path_.empty() && junit_.empty() && sarif_.empty());
    }

    /// Reads the baseline, and refuses outputs that are inputs or cannot be written. Call it before long work, which a
    /// mistake would waste.
    void prepare(std::span<const std::filesystem::path> inputs);

    /// For inputs that come to light later.
    void refuse_overwriting_any_of(std::span<const std::filesystem::path> inputs);

    /// Sorts the report, applies the baseline, and writes the files that were asked for.
    ExitStatus deliver(Report& report, const Baseline::Scope& scope);

    /// A command's other files go through this too, so that `deliver` knows if one has failed.
    Outputs& outputs() { return outputs_; }

private:
    void judge_coverage(Report& report) const;

    std::string fail_on_;
    std::filesystem::path baseline_path_;
    bool updates_baseline_ = false;
    std::filesystem::path junit_;
    std::filesystem::path sarif_;
    std::filesystem::path lcov_;
    std::optional<double> coverage_percent_min_;
    std::filesystem::path main_input_;
    Baseline baseline_;
    Outputs outputs_;
};

}  // namespace stockade::cli
