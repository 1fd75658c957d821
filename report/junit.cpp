#include <algorithm>

#include <fmt/core.h>

#include "base/portable_path.hpp"
#include "base/xml.hpp"
#include "replay/story.hpp"
#include "report/report.hpp"

namespace stockade {
namespace {

void add_outcome(pugi::xml_node test_case, const Finding& finding, const Report& report) {
    const std::string message = with_portable_paths(finding.text());
    const std::string details = with_portable_paths(fmt::format(
        "{}{}{}: {}\nfix: {}\n{}{}", to_string(finding.where), finding.where.file.empty() ? "" : ": ",
        name_of(finding.severity()), message, finding.advice(), finding.scenario, engine_output_text(finding, 0)));
    if (finding.is_gap()) {
        add_element(test_case, "error", {{"type", "inconclusive"}, {"message", "not checked: " + message}}, details);
    } else if (report.fails_on(finding)) {
        add_element(test_case, "failure", {{"type", std::string(finding.id())}, {"message", message}}, details);
    } else {
        add_element(test_case, "system-out", {}, details);
    }
}

}  // namespace

std::string junit_xml(const Report& report) {
    pugi::xml_document document;
    const auto failures =
        std::ranges::count_if(report.findings, [&](const Finding& finding) { return report.fails_on(finding); });
    const auto errors = std::ranges::count_if(report.findings, &Finding::is_gap);
    const std::size_t skipped = report.accepted.size() + report.unjudged.size();
    const pugi::xml_node suite =
        add_element(add_element(document, "testsuites"), "testsuite",
                    {{"name", fmt::format("stockade {}", report.command)},
                     {"tests", std::to_string(report.passed.size() + report.findings.size() + skipped)},
                     {"failures", std::to_string(failures)},
                     {"errors", std::to_string(errors)},
                     {"skipped", std::to_string(skipped)}});
    const auto add_case = [&](const std::string& name, const SourceLocation& where) {
        const pugi::xml_node test_case = add_element(
            suite, "testcase",
            {{"classname", fmt::format("stockade.{}", report.command)}, {"name", with_portable_paths(name)}});
        if (!where.file.empty())
            add_attributes(test_case,
                           {{"file", with_portable_paths(where.file)}, {"line", std::to_string(where.line)}});
        return test_case;
    };
    for (const std::string& name : report.passed) add_case(name, {});
    for (const std::string& name : report.unjudged)
        add_element(add_case(name, {}), "skipped", {{"message", "not checked: play gave it nothing to judge"}});
    for (const Finding& finding : report.findings)
        add_outcome(add_case(identity_text(finding), finding.where), finding, report);
    for (const Finding& finding : report.accepted)
        add_element(add_case(identity_text(finding), finding.where), "skipped",
                    {{"message", "accepted by the baseline"}});
    return xml_text(document);
}

}  // namespace stockade
