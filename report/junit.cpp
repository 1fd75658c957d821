#include <algorithm>

#include <fmt/core.h>

#include "base/xml.hpp"
#include "replay/story.hpp"
#include "report/report.hpp"

namespace stockade {
namespace {

void add_outcome(pugi::xml_node test_case, const Finding& finding, const Report& report) {
    const std::string details = fmt::format(
        "{}{}{}: {}\nfix: {}\n{}{}", to_string(finding.where), finding.where.file.empty() ? "" : ": ",
        name_of(finding.severity), finding.message, finding.fix, finding.scenario, engine_output_text(finding, 0));
    if (report.fails_on(finding)) {
        add_element(test_case, "failure", {{"type", finding.id}, {"message", finding.message}}, details);
    } else {
        add_element(test_case, "system-out", {}, details);
    }
}

}  // namespace

std::string junit_xml(const Report& report) {
    pugi::xml_document document;
    const auto failures =
        std::ranges::count_if(report.findings, [&](const Finding& finding) { return report.fails_on(finding); });
    const std::size_t errors = report.shortfall.empty() ? 0 : 1;
    const std::size_t skipped = report.accepted.size() + report.not_checked.size();
    const pugi::xml_node suite =
        add_element(add_element(document, "testsuites"), "testsuite",
                    {{"name", fmt::format("stockade {}", report.command)},
                     {"tests", std::to_string(report.passed.size() + report.findings.size() + skipped + errors)},
                     {"failures", std::to_string(failures)},
                     {"errors", std::to_string(errors)},
                     {"skipped", std::to_string(skipped)}});
    const auto add_case = [&](const std::string& name, const SourceLocation& where) {
        const pugi::xml_node test_case =
            add_element(suite, "testcase", {{"classname", fmt::format("stockade.{}", report.command)}, {"name", name}});
        if (!where.file.empty())
            add_attributes(test_case, {{"file", where.file}, {"line", std::to_string(where.line)}});
        return test_case;
    };
    if (errors > 0) {
        add_element(add_case("all runs played", {}), "error",
                    {{"type", "inconclusive"}, {"message", "inconclusive: " + report.shortfall}});
    }
    for (const std::string& name : report.passed) add_case(name, {});
    for (const std::string& name : report.not_checked)
        add_element(add_case(name, {}), "skipped", {{"message", "not checked: the engine gave it nothing to judge"}});
    for (const Finding& finding : report.findings)
        add_outcome(add_case(identity_text(finding), finding.where), finding, report);
    for (const Finding& finding : report.accepted)
        add_element(add_case(identity_text(finding), finding.where), "skipped",
                    {{"message", "accepted by the baseline"}});
    return xml_text(document);
}

}  // namespace stockade
