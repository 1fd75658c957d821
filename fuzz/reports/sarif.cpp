#include <cctype>
#include <filesystem>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/config/stock.hpp"
#include "fuzz/reports/report.hpp"

namespace stockade {
namespace {

/// In a message, SARIF reads brackets as a link and braces as a placeholder.
Json sarif_message(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
        escaped.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return {{"text", escaped}};
}

/// Relative to the working folder where it lies inside that, since code scanning matches paths from the checkout.
std::string uri_of(const std::filesystem::path& file) {
    const std::filesystem::path whole = absolute(file).lexically_normal();
    const std::filesystem::path relative = whole.lexically_relative(std::filesystem::current_path());
    const bool is_inside = !relative.empty() && *relative.begin() != "..";
    std::string uri = is_inside ? "" : "file://";
    for (const unsigned char byte : (is_inside ? relative : whole).string()) {
        const bool is_plain = std::isalnum(byte) != 0 ||
                              std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
        uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

Json sarif_location(const Finding& finding) {
    Json location = Json::object();
    if (!finding.where.file.empty() && finding.where.file != config::stock_file_name) {
        Json physical = {{"artifactLocation", {{"uri", uri_of(finding.where.file)}}}};
        if (finding.where.line > 0) physical["region"] = {{"startLine", finding.where.line}};
        location["physicalLocation"] = std::move(physical);
    }
    if (!finding.type.empty()) {
        const std::string name = finding.part.empty() ? finding.type : finding.type + "/" + finding.part;
        location["logicalLocations"] = Json::array({{{"fullyQualifiedName", name}}});
    }
    return location;
}

Json sarif_result(const Finding& finding) {
    const std::string subject = finding.type.empty() ? "" : finding.type + ": ";
    Json result = {
        {"ruleId", finding.id},
        {"level", name_of(finding.severity)},
        {"message", sarif_message(subject + finding.message + (finding.fix.empty() ? "" : ". Fix: " + finding.fix))},
        {"locations", Json::array({sarif_location(finding)})},
        {"partialFingerprints", {{"identity/v1", identity_text(finding)}}}};
    if (!finding.scenario.empty()) result["properties"] = {{"scenario", finding.scenario}};
    return result;
}

}  // namespace

Json sarif(const Report& report, std::string_view tool_version) {
    Json results = Json::array();
    std::set<std::string> ids;
    for (const Finding& finding : report.findings) {
        results.push_back(sarif_result(finding));
        ids.insert(finding.id);
    }
    for (const Finding& finding : report.accepted) {
        results.push_back(sarif_result(finding));
        results.back()["suppressions"] = Json::array({{{"kind", "external"}}});
        ids.insert(finding.id);
    }
    Json rules = Json::array();
    for (const std::string& id : ids) rules.push_back({{"id", id}});
    const Json driver = {{"name", "Stockade"}, {"version", tool_version}, {"rules", rules}};
    return {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({{{"tool", {{"driver", driver}}}, {"results", results}}})}};
}

}  // namespace stockade
