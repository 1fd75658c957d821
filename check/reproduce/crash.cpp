#include "check/reproduce/crash.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

/// Words of the engine's message, in lower case, and of ours for the same failure.
constexpr auto failure_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"null pointer", " is null"},
    {"out of bounds", "out of range"},
    {"division by zero", "divides by zero"},
});

bool is_of_its_kind(std::string_view logged, const Finding& finding) {
    const std::string lower = to_lower(logged);
    return std::ranges::all_of(failure_words, [&](const auto& words) {
        return lower.find(words.first) == std::string::npos || finding.message.find(words.second) != std::string::npos;
    });
}

std::string_view method_in(std::string_view function) { return function.substr(function.rfind('.') + 1); }

}  // namespace

Crash::Crash(const admin_log::ScriptError& error, const enforce::Game& game) : message_(error.message) {
    STOCKADE_ASSERT(!error.stack.empty());
    for (const std::string& text : error.stack) {
        admin_log::LoggedFrame logged = admin_log::frame_in(text);
        // A name such as #InitGlobals is the engine's own.
        if (frames_.empty() && logged.function.empty() && !error.function.starts_with('#'))
            logged.function = error.function;
        dayz::LoggedPlace place = dayz::find_logged_place(game, logged.path, logged.line);
        frames_.push_back({std::move(logged), std::move(place)});
    }
    // What `Error` and its like log begins in the game's own function of that name.
    while (frames_.size() > 1 && !frames_.front().is_in_a_mod() &&
           to_lower(frames_.front().logged.path).ends_with("endebug.c"))
        frames_.erase(frames_.begin());
}

bool Crash::lies_in_the_mods() const {
    return frames_.front().place.script != nullptr && std::ranges::any_of(frames_, [](const Frame& each) {
               return each.is_in_a_mod() && each.place.script->author == enforce::Author::judged;
           });
}

// Only the innermost frame in a mod has to fit. One further out may be of another mod's file of the same path.
std::string Crash::misfit() const {
    const auto frame = std::ranges::find_if(frames_, &Frame::is_in_a_mod);
    if (frame == frames_.end()) return {};
    const auto& [logged, place] = *frame;
    if (!place.has_code) return fmt::format("{} has no code", to_string(frame->where()));
    const std::string_view function =
        std::string_view(logged.function).substr(logged.function.starts_with('~') ? 1 : 0);
    if (function.empty() || place.function.empty() || equals_ignoring_case(function, place.function)) return {};
    return fmt::format("{} is in {}, and the log has it in {}", to_string(frame->where()), place.function,
                       logged.function);
}

bool Crash::is(const Finding& finding) const {
    if (finding.id() != "no-script-error" || finding.stack.empty() || !is_of_its_kind(message_, finding)) return false;
    const auto own = std::ranges::find_if(frames_, &Frame::is_in_a_mod);
    const auto depth = static_cast<std::size_t>(own - frames_.begin());
    if (own == frames_.end() || depth >= finding.stack.size() || finding.stack[depth].where != own->where())
        return false;
    // The game's lines change with its version.
    return std::ranges::equal(
        std::span(frames_).first(depth), std::span(finding.stack).first(depth),
        [](const Frame& frame, const StackFrame& ours) {
            return frame.place.script != nullptr && frame.place.script->file == ours.where.file &&
                   (frame.logged.function.empty() || frame.logged.function == method_in(ours.function));
        });
}

bool Crash::came_the_same_way(const Finding& finding) const {
    auto ours = finding.stack.begin();
    for (const Frame& frame : frames_) {
        if (!frame.is_in_a_mod() || !frame.place.has_code) continue;
        ours = std::ranges::find(ours, finding.stack.end(), frame.where(), &StackFrame::where);
        if (ours == finding.stack.end()) return false;
        ++ours;
    }
    return true;
}

}  // namespace stockade
