#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "core/hash.hpp"
#include "formats/config/stock.hpp"
#include "report/report.hpp"

namespace stockade {
namespace {

/// In a message, SARIF reads brackets as a link and braces as a placeholder.
Json sarif_message(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(with_portable_paths(std::string(text)))) {
        if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
        escaped.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return {{"text", escaped}};
}

/// Relative to the working folder where it lies inside that, since code scanning matches paths from the checkout.
std::string uri_of(const std::filesystem::path& file) {
    const std::string way = portable_path(file);
    const std::filesystem::path whole = absolute(file).lexically_normal();
    const bool is_relative = !way.starts_with("../") || with_portable_paths(whole.generic_string()).starts_with('~');
    std::string uri = is_relative && !std::filesystem::path(way).is_absolute() ? ""
                      : whole.has_root_name()                                  ? "file:///"
                                                                               : "file://";
    for (const unsigned char byte : uri.empty() ? way : whole.generic_string()) {
        const bool is_plain = std::isalnum(byte) != 0 ||
                              std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
        uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

/// GitHub refuses a whole upload for one result that has no file.
Json sarif_location(const Finding& finding, const Report& report) {
    const bool has_place = !finding.where.file.empty() && finding.where.file != config::stock_file_name;
    const std::string fallback = report.main_input.empty() ? std::string(config::stock_file_name) : report.main_input;
    const std::int32_t line = has_place ? std::max(1, finding.where.line) : 1;
    Json location = {{"physicalLocation",
                      {{"artifactLocation", {{"uri", uri_of(has_place ? finding.where.file : fallback)}}},
                       {"region", {{"startLine", line}, {"startColumn", 1}, {"endLine", line}}}}}};
    if (!finding.subject.type.empty()) {
        const std::string name =
            finding.subject.name.empty() ? finding.subject.type : finding.subject.type + "/" + finding.subject.name;
        location["logicalLocations"] = Json::array({{{"fullyQualifiedName", name}}});
    }
    return location;
}

/// GitHub tells alerts apart by the line hash alone. This one outlasts edits that move the line.
Json sarif_result(const Finding& finding, const Report& report, int occurrence) {
    STOCKADE_ASSERT(occurrence > 0);
    const std::string subject = finding.subject.type.empty() ? "" : finding.subject.type + ": ";
    const std::string identity = with_portable_paths(identity_text(finding));
    Json result = {{"ruleId", finding.id()},
                   {"level", name_of(finding.severity())},
                   {"message", sarif_message((finding.is_gap() ? "Not checked: " : subject) + finding.text() +
                                             (finding.advice().empty() ? "" : ". Fix: " + finding.advice()))},
                   {"locations", Json::array({sarif_location(finding, report)})},
                   {"partialFingerprints",
                    {{"primaryLocationLineHash", fmt::format("{:016x}:{}", hash_bytes(identity), occurrence)},
                     {"identity/v1", identity}}}};
    if (!finding.scenario.empty()) result["properties"] = {{"scenario", finding.scenario}};
    return result;
}

Json sarif_rule(const Rule& rule) {
    return {
        {"id", rule.id},
        {"name", rule.id},
        {"shortDescription", sarif_message(rule.description)},
        {"fullDescription", sarif_message(rule.description)},
        {"help", sarif_message(fmt::format("{} Each result ends with its fix. To accept one, list it in the baseline.",
                                           rule.description))},
        {"defaultConfiguration", {{"level", name_of(rule.severity)}}}};
}

}  // namespace

// What the baseline accepts is left out: GitHub does not read suppressions, and would open an alert for each.
Json sarif(const Report& report, std::string_view tool_version) {
    Json results = Json::array();
    Json rules = Json::array();
    std::set<std::string_view> ids;
    std::map<std::string, int> occurrences;
    for (const Finding& finding : report.findings) {
        results.push_back(sarif_result(finding, report, ++occurrences[identity_text(finding)]));
        if (ids.insert(finding.id()).second) rules.push_back(sarif_rule(*finding.rule));
    }
    const Json driver = {{"name", "Stockade"}, {"version", tool_version}, {"rules", rules}};
    return {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({{{"tool", {{"driver", driver}}}, {"results", results}}})}};
}

}  // namespace stockade
