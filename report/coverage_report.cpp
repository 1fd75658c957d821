#include "report/coverage_report.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

using Attempts = std::map<std::string, Coverage::Attempted>;

std::string tally_phrase(Coverage::Tally tally, std::string_view noun) {
    return fmt::format("{} of {}", tally.run, counted(tally.total, noun));
}

void add_refusal_lines(std::vector<std::string>& lines, const Attempts& attempts, std::string_view heading,
                       std::string_view if_untried) {
    std::vector<std::string> untried;
    for (const auto& [name, attempted] : attempts) {
        const Coverage::Refusal& refusal = attempted.refusal;
        if (attempted.has_run) continue;
        if (refusal.function.empty()) {
            untried.push_back(name);
        } else {
            lines.push_back(fmt::format("{}: {}, which {} refused ({}:{})", heading, name, refusal.function,
                                        refusal.file, refusal.line));
        }
    }
    if (!untried.empty()) lines.push_back(fmt::format("{}: {}{}", heading, listed(untried), if_untried));
}

Json tally_json(Coverage::Tally tally) { return {{"run", tally.run}, {"total", tally.total}}; }

Json files_json(const Coverage::Files& files) {
    Json never_run = Json::array();
    for (const auto& [name, file] : files) {
        for (const auto& [method, has_run] : file.methods) {
            if (!has_run)
                never_run.push_back(
                    {{"function", method.second}, {"file", with_portable_paths(name)}, {"line", method.first}});
        }
    }
    return {{"methods", tally_json(method_tally(files))},
            {"lines", tally_json(line_tally(files))},
            {"never_run", never_run}};
}

Json refusals_json(const Attempts& attempts, const char* key) {
    Json list = Json::array();
    for (const auto& [name, attempted] : attempts) {
        const Coverage::Refusal& refusal = attempted.refusal;
        if (attempted.has_run) continue;
        list.push_back({{key, name}});
        if (refusal.function.empty()) continue;
        list.back().update(
            {{"function", refusal.function}, {"file", with_portable_paths(refusal.file)}, {"line", refusal.line}});
    }
    return list;
}

Json stored_files(const Coverage::Files& files) {
    Json json = Json::array();
    for (const auto& [name, file] : files) json.push_back({with_portable_paths(name), file.methods, file.lines});
    return json;
}

Json stored_attempts(const Attempts& attempts) {
    Json json = Json::array();
    for (const auto& [name, attempted] : attempts) {
        const auto& [conditions_met, function, file, line] = attempted.refusal;
        json.push_back({name, attempted.has_run, conditions_met, function, with_portable_paths(file), line});
    }
    return json;
}

Coverage::Files files_in(const Json& json) {
    Coverage::Files files;
    for (const Json& row : json) {
        Coverage::File& file = files[row.at(0).get<std::string>()];
        row.at(1).get_to(file.methods);
        row.at(2).get_to(file.lines);
    }
    return files;
}

Attempts attempts_in(const Json& json) {
    Attempts attempts;
    for (const Json& row : json) {
        attempts[row.at(0).get<std::string>()] = {row.at(1).get<bool>(),
                                                  {row.at(2).get<std::int32_t>(), row.at(3).get<std::string>(),
                                                   row.at(4).get<std::string>(), row.at(5).get<std::int32_t>()}};
    }
    return attempts;
}

}  // namespace

std::string coverage_text(const Coverage& coverage, bool in_full) {
    constexpr std::size_t refusals_shown = 3;
    const Coverage::Tally methods = method_tally(coverage.files);
    const Coverage::Tally of_clients = method_tally(coverage.client_files);
    if (methods.total + of_clients.total == 0) return "";
    std::vector<std::string> figures = {
        fmt::format("{} ({}%)", tally_phrase(methods, "method"), static_cast<int>(methods.percent())),
        tally_phrase(line_tally(coverage.files), "line")};
    if (!coverage.actions.empty()) figures.push_back(tally_phrase(tally_of(coverage.actions), "action"));
    std::string text = "coverage: " + listed(figures);
    if (of_clients.total > 0) text += fmt::format("; {} that only a client has", tally_phrase(of_clients, "method"));
    text += '\n';

    std::vector<std::string> lines;
    add_refusal_lines(lines, coverage.kits, "never placed", "");
    add_refusal_lines(lines, coverage.actions, "never run", ", which nothing in play offered");
    if (!in_full && lines.size() > refusals_shown + 1) {
        lines[refusals_shown] = fmt::format("never run: {} more, which -v lists", lines.size() - refusals_shown);
        lines.resize(refusals_shown + 1);
    }
    for (const std::string& line : lines) text += printable(with_portable_paths(line)) + '\n';
    return text;
}

void add_coverage(Json& json, const Coverage& coverage) {
    json["coverage"] = files_json(coverage.files);
    json["coverage"].update({{"actions", tally_json(tally_of(coverage.actions))},
                             {"actions_never_run", refusals_json(coverage.actions, "action")},
                             {"kits_never_placed", refusals_json(coverage.kits, "kit")}});
    json["client_coverage"] = files_json(coverage.client_files);
}

std::string lcov_text(const Coverage& coverage) {
    std::string text;
    for (const auto& [name, file] : coverage.files) {
        const Coverage::Files alone = {{name, file}};
        text += fmt::format("TN:\nSF:{}\n", printable(with_portable_paths(name)));
        // LCOV knows a function by its name, which overloads and modded classes repeat.
        std::map<std::string, std::size_t> uses;
        for (const auto& [method, has_run] : file.methods) {
            const auto& [line, function] = method;
            const bool is_repeated = ++uses[function] > 1;
            text += fmt::format("FN:{0},{1}\nFNDA:{2},{1}\n", line,
                                is_repeated ? fmt::format("{}@{}", function, line) : function, has_run ? 1 : 0);
        }
        text += fmt::format("FNF:{}\nFNH:{}\n", file.methods.size(), method_tally(alone).run);
        for (const auto& [line, has_run] : file.lines) text += fmt::format("DA:{},{}\n", line, has_run ? 1 : 0);
        text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.lines.size(), line_tally(alone).run);
    }
    return text;
}

Json stored_json(const Coverage& coverage) {
    return {{"files", stored_files(coverage.files)},
            {"client_files", stored_files(coverage.client_files)},
            {"actions", stored_attempts(coverage.actions)},
            {"kits", stored_attempts(coverage.kits)}};
}

std::optional<Coverage> stored_coverage(const Json& json) {
    try {
        return Coverage{files_in(json.at("files")), files_in(json.at("client_files")), attempts_in(json.at("actions")),
                        attempts_in(json.at("kits"))};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace stockade
