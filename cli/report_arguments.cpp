#include "cli/report_arguments.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "report/coverage_report.hpp"

namespace stockade::cli {

void ReportArguments::declare(Syntax& syntax) {
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--fail-on",
          &fail_on_,
          "LEVEL",
          "The least severe finding that fails (default error)",
          false,
          {"error", "warning", "note"}},
         {"--baseline", &baseline_path_, "FILE", "Accepted findings, so that only new ones fail"},
         {"--update-baseline", &updates_baseline_, "", "Accept what is found now, and forget what is not"},
         {"--junit", &junit_, "FILE", "Also write JUnit XML"},
         {"--sarif", &sarif_, "FILE", "Also write SARIF 2.1.0"}});
}

void ReportArguments::declare_coverage(Syntax& syntax) {
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--coverage", &lcov_, "FILE", "Also write which of the mod's scripts ran, as LCOV"},
         {"--require-coverage", &coverage_percent_min_, "PERCENT", "Exit with 3 if less of the mod's methods ran"}});
}

void ReportArguments::judge_coverage(Report& report) const {
    if (!wants_coverage()) return;
    const double percent = report.coverage ? method_tally(report.coverage->files).percent() : 0;
    if (report.coverage && percent >= coverage_percent_min_.value_or(0)) return;
    report.findings.push_back(
        report.coverage
            ? gap("coverage-too-low", {},
                  fmt::format("{}% of the methods, since {}% ran", *coverage_percent_min_, static_cast<int>(percent)),
                  "play longer, or add scenarios for those that --json lists as never_run")
            : gap("coverage-too-low", {}, "coverage, since no mod's scripts were run",
                  "name a mod, and add --game DIR"));
}

void ReportArguments::prepare(std::span<const std::filesystem::path> inputs) {
    if (updates_baseline_ && baseline_path_.empty())
        throw InputError({}, "--update-baseline has no file to update", "add --baseline FILE");
    std::vector<std::filesystem::path> taken(inputs.begin(), inputs.end());
    if (!baseline_path_.empty()) {
        if (!updates_baseline_ || exists(baseline_path_))
            baseline_ = Baseline::parse(read_file(baseline_path_), baseline_path_.string());
        taken.push_back(baseline_path_);
    }
    if (coverage_percent_min_ > 100.0)
        throw InputError({}, "--require-coverage cannot be over 100", "give it as a percentage of the methods");
    if (!lcov_.empty() && (lcov_ == junit_ || lcov_ == sarif_))
        throw InputError({lcov_.string()}, "--coverage and another report name one file", "give each its own");
    if (!junit_.empty() && junit_ == sarif_)
        throw InputError({junit_.string()}, "--junit and --sarif name one file", "give each its own");
    if (!inputs.empty()) main_input_ = inputs.front();
    refuse_overwriting_any_of(taken);
    for (const std::filesystem::path& output : {junit_, sarif_, lcov_, updates_baseline_ ? baseline_path_ : ""}) {
        if (!output.empty()) refuse_unwritable(output);
    }
}

void ReportArguments::refuse_overwriting_any_of(std::span<const std::filesystem::path> inputs) {
    try {
        for (const std::filesystem::path& output : {junit_, sarif_, lcov_}) {
            if (!output.empty()) refuse_overwriting(output, inputs);
        }
    } catch (const InputError&) {
        // A suite carries on past the error, and must not write them at its end.
        junit_.clear();
        sarif_.clear();
        lcov_.clear();
        throw;
    }
}

ExitStatus ReportArguments::deliver(Report& report, const Baseline::Scope& scope) {
    report.fail_on = severity_named(fail_on_);
    report.main_input = main_input_.string();
    judge_coverage(report);
    if (updates_baseline_) {
        baseline_.update(report, scope);
        if (outputs_.attempt([&] { write_file(baseline_path_, baseline_.text()); }))
            spdlog::info("wrote {}", printable(baseline_path_.string()));
    }
    for (const Finding& entry : baseline_.entries_too_wide_for(report.findings)) {
        log_warning(
            {{baseline_path_.string()},
             fmt::format("its entry \"{}\" names no cause, so it accepts every bug of that kind", title_of(entry)),
             "run once with --update-baseline, which narrows it to the causes that are found"});
    }
    baseline_.apply(report, scope);
    // A failure is cause enough for a campaign to stop, or to build nothing.
    if (report.fails())
        std::erase_if(report.findings, [](const Finding& each) {
            return each.id() == "nothing-built" || each.id() == "campaign-stopped";
        });
    report.sort();
    if (!junit_.empty()) outputs_.attempt([&] { write_file(junit_, junit_xml(report)); });
    if (!sarif_.empty())
        outputs_.attempt([&] { write_file(sarif_, pretty_json(sarif(report, STOCKADE_VERSION)) + '\n'); });
    if (!lcov_.empty() && report.coverage) outputs_.attempt([&] { write_file(lcov_, lcov_text(*report.coverage)); });
    if (outputs_.has_failed()) return ExitStatus::bad_input;
    return report.fails() ? ExitStatus::found : report.has_gaps() ? ExitStatus::inconclusive : ExitStatus::clean;
}

Notes notes_wanted() { return spdlog::should_log(spdlog::level::debug) ? Notes::in_full : Notes::folded; }

}  // namespace stockade::cli
