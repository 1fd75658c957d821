#include "replay/admin_log/redactor.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

/// The engine words these. A script words all others, and may put anything in them.
constexpr std::array<std::string_view, 5> engine_messages = {"NULL pointer to instance", "Index out of bounds",
                                                             "Division by zero", "Stack overflow", failed_load_message};

constexpr bool is_identifier_letter(char letter) {
    return is_ascii_letter(letter) || is_digit(letter) || letter == '_';
}

std::string identifier_or_nothing(std::string_view text) {
    const bool is_identifier = std::ranges::all_of(text, is_identifier_letter) && !text.empty() && !is_digit(text[0]);
    return std::string(is_identifier ? text : "");
}

std::string_view without_folders(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// Whether the path is one inside a mod or the game, as "MyMod/scripts/4_World/a.c" is, and not one on a disk.
bool is_packed_script(std::string_view path) {
    const auto is_slash = [](char letter) { return letter == '/' || letter == '\\'; };
    const auto is_plain = [&](char letter) { return is_identifier_letter(letter) || is_slash(letter); };
    const std::size_t scripts = to_lower(path).find("scripts");
    return scripts != std::string::npos && !is_slash(path.front()) && std::ranges::all_of(path, is_plain) &&
           std::ranges::count_if(path.substr(0, scripts), is_slash) <= 1;
}

/// Puts a frame together again from its script, its line and its function, and so drops whatever else it held.
std::string redacted_frame(std::string_view frame, bool keeps_mods_folders) {
    const std::size_t extension = frame.rfind(".c:");
    if (extension == std::string_view::npos) return "a script";
    const std::string_view path = frame.substr(0, extension);
    const std::string_view name = without_folders(path);
    if (!std::ranges::all_of(name, is_identifier_letter)) return "a script";

    std::string_view rest = frame.substr(extension + std::string_view(".c:").size());
    const std::string_view line = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(line.size());
    const std::string function = take_prefix(rest, " Function ") ? identifier_or_nothing(rest) : "";
    return fmt::format("{}.c:{}{}{}", keeps_mods_folders && is_packed_script(path) ? path : name, line,
                       function.empty() ? "" : " Function ", function);
}

}  // namespace

std::string alias_of(const Person& person) {
    STOCKADE_ASSERT(person.alias > 0);
    return fmt::format("Player{}", person.alias);
}

std::string Redactor::player(const Origin& line) const {
    if (line.person == PersonIndex::nobody) return "";
    return disclosure_ == Disclosure::aliases ? alias_of(sources_.people[line.person]) : sources_.people.name_on(line);
}

std::string Redactor::id(PersonIndex person) const {
    return disclosure_ == Disclosure::aliases ? "" : sources_.people[person].id;
}

std::string Redactor::file(std::uint32_t index) const {
    STOCKADE_ASSERT(index < sources_.files.size());
    if (disclosure_ == Disclosure::aliases) return fmt::format("log{}.ADM", index + 1);
    const std::string_view path = sources_.files[index];
    return std::string(disclosure_ == Disclosure::names ? without_folders(path) : path);
}

Point Redactor::place(Point point) const {
    if (disclosure_ != Disclosure::aliases) return point;
    STOCKADE_ASSERT(sources_.first_structure.has_value());
    return {.east = point.east - sources_.first_structure->east,
            .north = point.north - sources_.first_structure->north};
}

std::string_view Redactor::quote(std::string_view name) const {
    if (disclosure_ == Disclosure::everything) return name;
    // A mod may add remarks of its own to a line, which then seem to be part of its last name.
    const bool is_bare_name = !may_hold_door_code(name) && name.find_first_of(",:;=(|") == std::string_view::npos;
    return disclosure_ == Disclosure::names && is_bare_name ? name : "";
}

ScriptError Redactor::error(const ScriptError& error) const {
    if (disclosure_ == Disclosure::everything) return error;
    const bool keeps_names = disclosure_ == Disclosure::names;
    ScriptError redacted{.file = std::string(keeps_names ? without_folders(error.file) : "script.log"),
                         .line = error.line,
                         .time = error.time,
                         .class_name = identifier_or_nothing(error.class_name),
                         .function = identifier_or_nothing(error.function),
                         .repeats = error.repeats,
                         .is_failed_load = error.is_failed_load};
    for (const std::string_view message : engine_messages) {
        if (error.message.starts_with(message)) redacted.message = message;
    }
    for (const std::string& frame : error.stack) redacted.stack.push_back(redacted_frame(frame, keeps_names));
    return redacted;
}

}  // namespace stockade::admin_log
