#include <algorithm>

#include <fmt/core.h>

#include "base/xml.hpp"
#include "fuzz/reports/report.hpp"

namespace stockade {
namespace {

std::string test_case(const Report& report, const std::string& name, const SourceLocation& where,
                      const std::string& body) {
    const std::string place =
        where.file.empty() ? "" : fmt::format(R"( file="{}" line="{}")", xml_text(where.file), where.line);
    return fmt::format("    <testcase classname=\"stockade.{}\" name=\"{}\"{}>{}</testcase>\n", report.command,
                       xml_text(name), place, body);
}

std::string outcome_of(const Finding& finding, const Report& report) {
    const std::string details = xml_text(fmt::format("{}{}{}: {}\nfix: {}\n{}", to_string(finding.where),
                                                     finding.where.file.empty() ? "" : ": ", name_of(finding.severity),
                                                     finding.message, finding.fix, finding.scenario));
    if (!report.fails_on(finding)) return "<system-out>" + details + "</system-out>";
    return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", xml_text(finding.id),
                       xml_text(finding.message), details);
}

}  // namespace

std::string junit_xml(const Report& report) {
    std::string cases;
    for (const std::string& name : report.passed) cases += test_case(report, name, {}, "");
    for (const Finding& finding : report.findings)
        cases += test_case(report, identity_text(finding), finding.where, outcome_of(finding, report));
    for (const Finding& finding : report.accepted) {
        cases += test_case(report, identity_text(finding), finding.where,
                           R"(<skipped message="accepted by the baseline"/>)");
    }
    const auto failures =
        std::ranges::count_if(report.findings, [&](const Finding& finding) { return report.fails_on(finding); });
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"stockade {}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  "
        "</testsuite>\n</testsuites>\n",
        report.command, report.passed.size() + report.findings.size() + report.accepted.size(), failures,
        report.accepted.size(), cases);
}

}  // namespace stockade
