#include "replay/admin_log/script_errors.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

/// An error that comes again within this many seconds is a repeat, or the same one in another file.
constexpr Time repeat_seconds = 5;

/// In the name of a script, a class or a function, of the game or of the common building mods.
constexpr std::array<std::string_view, 22> building_code_words = {
    "barbedwire",   "basebuilding",  "bbp_",        "buildpart",   "codelock",  "combinationlock",
    "construction", "deployobject",  "destroypart", "dismantle",   "fence",     "fortification",
    "hologram",     "kitbase",       "lowerflag",   "placeobject", "raiseflag", "repairpart",
    "shelter",      "territoryflag", "totem",       "watchtower"};
/// Each holds one of those words, and is not about building.
constexpr std::array<std::string_view, 4> unrelated_words = {"constructionlight", "defence", "geofence", "offence"};

bool names_building_code(std::string_view name) {
    const auto is_in_name = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
    return std::ranges::any_of(building_code_words, is_in_name) && std::ranges::none_of(unrelated_words, is_in_name);
}

/// Takes the last name off a path, whichever slash it has.
std::string_view take_last_name(std::string_view& path) {
    const std::size_t slash = path.find_last_of("/\\");
    const std::string_view name = path.substr(slash + 1);
    path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    return name;
}

/// What two errors have in common if they are the same one.
std::vector<std::string> cause_of(const ScriptError& error) {
    STOCKADE_ASSERT(error.is_failed_load || !error.stack.empty());
    return error.is_failed_load ? std::vector{error.class_name} : error.stack;
}

}  // namespace

ScriptErrors::ScriptErrors(const Content& content) {
    for (const StructureType& type : content.types()) {
        class_names_.insert(to_lower(type.spec->name));
        if (!type.spec->kit.empty()) class_names_.insert(to_lower(type.spec->kit));
    }
}

/// The folders above a script's own do not count: a building mod's `playerbase.c` is in the stack of most errors.
bool ScriptErrors::is_in_building_code(const ScriptError& error) const {
    const auto is_building = [&](std::string_view name) {
        return names_building_code(name) || class_names_.contains(std::string(name));
    };
    return is_building(to_lower(error.class_name)) || std::ranges::any_of(error.stack, [&](const std::string& frame) {
               const std::string lower = to_lower(frame);
               std::string_view path = std::string_view(lower).substr(0, lower.rfind(".c:"));
               return is_building(take_last_name(path)) || take_last_name(path) == "basebuildingbase";
           });
}

void ScriptErrors::read(InputFile file, Time start) {
    ++files_;
    start = start_in_name(file.name()).value_or(start);
    read_script_log(std::move(file), start, [this](ScriptError error) {
        if (keeps_all_ || is_in_building_code(error)) add(std::move(error));
    });
}

void ScriptErrors::add(ScriptError error) {
    if (const auto alike = errors_by_cause_.find(cause_of(error)); alike != errors_by_cause_.end()) {
        for (const std::size_t index : alike->second) {
            ScriptError& known = errors_[index];
            // With no lines to stand beside, the times of repeats tell nothing.
            const bool is_the_same = (keeps_all_ && known.file == error.file) ||
                                     (error.time ? known.time && std::abs(*known.time - *error.time) <= repeat_seconds
                                                 : !known.time && known.file == error.file);
            if (!is_the_same) continue;
            // One file has each failed load twice: as a line of its own, and as an exception with a stack.
            if (known.file == error.file && known.stack.empty() == error.stack.empty()) ++known.repeats;
            return;
        }
    }
    is_cut_short_ = errors_.size() == script_errors_max;
    if (is_cut_short_) return;
    errors_by_cause_[cause_of(error)].push_back(errors_.size());
    errors_.push_back(std::move(error));
}

void ScriptErrors::finish() {
    // One with no time is left out if another file dates it.
    const auto is_dated_elsewhere = [&](const ScriptError& error) {
        const std::optional<Time> start = start_in_name(error.file);
        return std::ranges::any_of(errors_by_cause_.at(cause_of(error)), [&](std::size_t index) {
            const std::optional<Time> time = errors_[index].time;
            return time && (!start || (*time >= *start && *time - *start < day));
        });
    };
    std::vector<ScriptError> kept;
    for (const ScriptError& error : errors_) {
        if (error.time || !is_dated_elsewhere(error)) kept.push_back(error);
    }
    std::ranges::stable_sort(kept, {}, &ScriptError::time_or_last);
    errors_ = std::move(kept);
    errors_by_cause_.clear();
}

}  // namespace stockade::admin_log
