#include "replay/scenario/directives.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/portable_path.hpp"
#include "base/warnings.hpp"
#include "formats/heightmap_image.hpp"
#include "replay/stlog/snapshot_file.hpp"
#include "replay/stlog/stlog_reader.hpp"

namespace stockade {
namespace {

constexpr std::array<std::pair<std::string_view, bool Settings::*>, 2> setting_names = {
    {{"disableBaseDamage", &Settings::disable_base_damage},
     {"disableIsCollidingCheck", &Settings::disable_collision_check}}};

void append_paths(std::vector<std::filesystem::path>& paths, const std::vector<std::filesystem::path>& more) {
    // A mod that is named twice would declare everything twice.
    std::erase_if(paths, [&](const std::filesystem::path& path) {
        std::error_code counts_as_different;
        return std::ranges::any_of(more,
                                   [&](const auto& other) { return equivalent(path, other, counts_as_different); });
    });
    paths.insert(paths.end(), more.begin(), more.end());
}

/// Empty if there is none. A scenario that was printed names its files from the working folder, wherever it is saved.
std::filesystem::path find_file(const std::string& text, const std::filesystem::path& folder,
                                bool may_have_been_printed) {
    std::string from_windows = text;
    std::ranges::replace(from_windows, '\\', '/');
    for (const std::filesystem::path& path :
         {resolve_portable_path(text, folder), resolve_portable_path(from_windows, folder),
          may_have_been_printed ? resolve_portable_path(text, {}) : ""}) {
        if (std::error_code counts_as_absent; exists(path, counts_as_absent)) return path;
    }
    return {};
}

}  // namespace

std::optional<std::string_view> Directives::take_keyword(Words& words) {
    for (const std::string_view keyword : {"rules", "content", "set", "terrain", "terrain-height", "snapshot", "with",
                                           "include-root", "no-stock", "fallback", "engine-types", "needs"}) {
        if (words.take_if(keyword)) return keyword;
    }
    return std::nullopt;
}

bool Directives::read(Words& words) {
    const std::optional<std::string_view> keyword = take_keyword(words);
    if (!keyword) return false;
    const std::string usage = fmt::format("{}{}", *keyword,
                                          keyword == "no-stock"         ? ""
                                          : keyword == "terrain-height" ? " STUDS"
                                                                        : " PATH");
    words.set_usage(usage);
    if (keyword == "rules") {
        words.set_usage("rules standard|dayz-1.29");
        rules_ = id_at<RuleSet>(words.take_keyword("rule set", rule_set_names()));
    }
    if (keyword == "needs") {
        words.set_usage("needs game|engine|adapter");
        needs_ = id_at<Needs>(
            1 + words.take_keyword("target", std::vector<std::string>(needs_names.begin() + 1, needs_names.end())));
    }
    if (keyword == "set") read_setting(words);
    if (keyword == "content") content_.judged.push_back(read_path(words));
    if (keyword == "with") content_.dependencies.push_back(read_path(words));
    if (keyword == "include-root") content_.include_roots.push_back(read_path(words));
    if (keyword == "terrain") terrain_ = read_path(words);
    if (keyword == "terrain-height")
        content_.terrain_height = words.whole_number(words.take("height"), 1, heightmap_studs_max);
    if (keyword == "snapshot") snapshot_ = read_path(words);
    if (keyword == "fallback") fallback_ = find_file(words.take_path().text, scenario_.parent_path(), true);
    if (keyword == "no-stock") content_.stock = false;
    if (keyword == "engine-types") read_engine_types(words);
    words.finish();
    words.set_usage({});
    return true;
}

void Directives::read_engine_types(Words& words) {
    words.set_usage("engine-types TYPE...");
    do {
        content_.engine_types.push_back(words.take("type").text);
    } while (!words.at_end());
}

void Directives::read_setting(Words& words) {
    const std::array names = {std::string(setting_names[0].first), std::string(setting_names[1].first)};
    words.set_usage("set disableBaseDamage|disableIsCollidingCheck 0|1");
    bool Settings::* const setting = setting_names[words.take_keyword("setting", names)].second;
    const bool is_on =
        words.take_if("true") || (!words.take_if("false") && words.whole_number(words.take("value"), 0, 1) == 1);
    settings_.emplace_back(setting, is_on);
}

std::filesystem::path Directives::read_path(Words& words) {
    const Words::Word word = words.take_path();
    std::filesystem::path path = find_file(word.text, scenario_.parent_path(), fallback_.empty());
    if (!path.empty()) return path;
    if (std::error_code counts_as_absent; is_regular_file(fallback_, counts_as_absent)) {
        if (!missing_)
            missing_ = {words.where(),
                        "there is no " + word.text + ", so the copy in " + fallback_.string() + " is used",
                        "correct the path to replay on the files as they are now"};
        return {};
    }
    words.fail(word, fmt::format("there is no file or folder {}", (scenario_.parent_path() / word.text).string()),
               "paths are relative to the scenario's folder");
}

LogHeader Directives::header_of_fallback(const LogOverrides& overrides) const {
    if (overrides.content.judged.empty()) log_warning(*missing_);
    LogHeader header =
        open_binary_log(InputFile(fallback_), {overrides.content, overrides.rules ? overrides.rules : rules_})
            ->header();
    for (const auto& [setting, is_on] : settings_) header.setup.settings.*setting = is_on;
    header.files.insert(header.files.begin(), scenario_);
    if (needs_ != Needs::nothing) header.needs = needs_;
    return header;
}

LogHeader Directives::header(const LogOverrides& overrides) const {
    if (missing_) return header_of_fallback(overrides);
    ContentPaths paths = content_;
    append_paths(paths.judged, overrides.content.judged);
    append_paths(paths.dependencies, overrides.content.dependencies);
    append_paths(paths.include_roots, overrides.content.include_roots);
    for (const std::string& type : overrides.content.engine_types) {
        if (std::ranges::count(paths.engine_types, type) == 0) paths.engine_types.push_back(type);
    }
    if (overrides.content.terrain_height) paths.terrain_height = overrides.content.terrain_height;
    paths.is_adapted = needs_ == Needs::adapter || overrides.content.is_adapted;
    paths.stock = paths.stock && overrides.content.stock;

    LoadedContent content = load_content(paths);
    log_warnings(content.warnings);
    for (const auto& [setting, is_on] : settings_) content.settings.*setting = is_on;
    // A heightmap on the command line is there to replace the scenario's.
    if (!terrain_.empty() &&
        std::ranges::count(overrides.content.judged, std::filesystem::path(content.terrain_file)) == 0) {
        content.terrain = read_heightmap_file(terrain_);
        content.terrain_file = terrain_.string();
        content.files.push_back(terrain_);
    }
    content.files.insert(content.files.begin(), scenario_);
    const RuleSet rules = overrides.rules.value_or(rules_.value_or(content.default_rules));
    LogHeader header = header_for(std::move(content), paths, rules);
    header.needs = needs_;
    if (!snapshot_.empty()) {
        header.snapshot = stlog::read_snapshot_file(InputFile(snapshot_));
        header.snapshot_file = snapshot_;
        header.files.push_back(snapshot_);
    }
    return header;
}

std::string directives_text(const LogHeader& header, const std::filesystem::path& folder) {
    std::string text = fmt::format("rules {}\n", name_of(header.setup.rules));
    if (header.needs != Needs::nothing) text += fmt::format("needs {}\n", needs_names[index_of(header.needs)]);
    const auto name = [&](std::string_view keyword, const std::filesystem::path& path) {
        text += fmt::format("{} {}\n", keyword, as_word(portable_path(path, folder)));
    };
    if (header.content_paths) {
        if (!header.content_paths->stock) text += "no-stock\n";
        for (const auto& path : header.content_paths->include_roots) name("include-root", path);
        for (const auto& path : header.content_paths->dependencies) name("with", path);
        for (const auto& path : header.content_paths->judged) name("content", path);
        std::string types;
        for (const std::string& type : header.content_paths->engine_types) types += ' ' + as_word(type);
        if (!types.empty()) text += "engine-types" + types + '\n';
    }
    if (!header.terrain_file.empty()) name("terrain", header.terrain_file);
    if (const auto& terrain = header.setup.terrain; terrain && terrain->height_studs != heightmap_studs_default) {
        text += fmt::format("terrain-height {}\n", terrain->height_studs);
    }
    if (!header.snapshot_file.empty()) name("snapshot", header.snapshot_file);
    for (const auto& [setting_name, setting] : setting_names) {
        // The content may turn on what the log has off.
        const bool is_on = header.setup.settings.*setting;
        if (is_on || includes_settings(header.files)) text += fmt::format("set {} {:d}\n", setting_name, is_on);
    }
    return text;
}

}  // namespace stockade
