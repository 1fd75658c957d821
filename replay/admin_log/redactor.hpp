// The one way by which a log's own words and numbers reach a report or a written log. Short of `everything`, it works
// as an allow-list: it gives out what we made up or what the content has, and never tries to clean a log's text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "replay/admin_log/entries.hpp"
#include "replay/admin_log/script_log.hpp"
#include "replay/disclosure.hpp"

namespace stockade::admin_log {

/// "Player2"
std::string alias_of(const Person& person);

class Redactor {
public:
    Redactor(const Sources& sources, Disclosure disclosure) : sources_(sources), disclosure_(disclosure) {}

    Disclosure disclosure() const { return disclosure_; }

    /// The name that this line gives, or the player's alias. Empty if the line has no player.
    std::string player(const Origin& line) const;
    /// Empty if it is hidden.
    std::string id(PersonIndex person) const;
    std::string file(std::uint32_t index) const;
    /// Where places are hidden, it is measured from the first structure, and has no height.
    Point place(Point point) const;
    /// What a line calls a structure, a part, a tool or a flag that the content lacks. Empty if it is hidden.
    std::string_view quote(std::string_view name) const;
    ScriptError error(const ScriptError& error) const;

private:
    const Sources& sources_;
    Disclosure disclosure_;
};

}  // namespace stockade::admin_log
