// The arguments that say what fails a command and which reports it writes, as every command spells them.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/command.hpp"
#include "report/baseline.hpp"

namespace stockade::cli {

class ReportArguments {
public:
    /// Adds `--fail-on`, `--baseline`, `--update-baseline`, `--junit` and `--sarif`.
    void declare(Syntax& syntax);

    /// Reads the baseline, and refuses outputs that are inputs or cannot be written. Call it before long work, which a
    /// mistake would waste.
    void prepare(std::span<const std::filesystem::path> inputs);

    /// For inputs that come to light later.
    void refuse_overwriting_any_of(std::span<const std::filesystem::path> inputs);

    /// Sorts the report, applies the baseline, and writes the files that were asked for.
    ExitStatus deliver(Report& report, const Baseline::Scope& scope);

private:
    std::string fail_on_;
    std::filesystem::path baseline_path_;
    bool updates_baseline_ = false;
    std::filesystem::path junit_;
    std::filesystem::path sarif_;
    std::filesystem::path main_input_;
    Baseline baseline_;
};

}  // namespace stockade::cli
