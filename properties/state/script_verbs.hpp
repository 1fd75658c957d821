// The verbs that only a game's scripts play. Each is stored as a `do` whose name begins with a mark, so the core,
// binary logs and the shrinker need know nothing of them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/action.hpp"

namespace stockade {

enum class ScriptVerb : std::uint8_t { spawn, deploy, take, put, attach, damage, call, update, click, type };

struct ScriptVerbForm {
    std::string_view name;
    /// A letter for each operand: a New label, a Label, a Word, a Count, Hit points, a Path, or * for any more words.
    std::string_view operands;
    std::string_view option;  ///< the key of its one option beside `by`; may be empty
    std::string_view usage;
    bool has_a_player = true;
};

constexpr std::array<ScriptVerbForm, 10> script_verbs = {{
    {"spawn", "NWC", "", "spawn LABEL CLASS [COUNT]", false},
    {"deploy", "LN", "", "deploy KIT LABEL [by=PLAYER]"},
    {"take", "L", "", "take LABEL[/SLOT] [by=PLAYER]"},
    {"put", "LL", "", "put LABEL CONTAINER [by=PLAYER]"},
    {"attach", "LWC", "item", "attach LABEL SLOT [COUNT] [item=CLASS] [by=PLAYER]"},
    {"damage", "LWH", "ammo", "damage LABEL ZONE HIT_POINTS [ammo=CLASS] [by=PLAYER]"},
    {"call", "LW*", "client", "call LABEL METHOD WORD... [client=N]", false},
    {"update", "P", "", "update PATH", false},
    {"click", "W", "", "click WIDGET [by=PLAYER]"},
    {"type", "WW", "", "type WIDGET TEXT [by=PLAYER]"},
}};

struct ScriptAction {
    ScriptVerb verb = ScriptVerb::spawn;
    std::vector<Operand> operands;  ///< as its form lists them; a word may be empty
    std::string option;             ///< the value of its form's option; empty if that is not given

    const ScriptVerbForm& form() const { return script_verbs[index_of(verb)]; }
    /// The label that it gives to what it makes, if it makes something.
    std::optional<Label> new_label() const;
    Action to_action(PlayerIndex player = {}) const;
};

inline Operand label_operand(Label label, std::string suffix = {}) { return {true, label, std::move(suffix)}; }
inline Operand word_operand(std::string word) { return {.text = std::move(word)}; }

/// None for an ordinary `do`, and for any other action.
std::optional<ScriptAction> as_script_action(const Boxed<CustomVerb>& custom);

/// Whether the action is the one that gives this label to a thing.
bool introduces(const Action& action, Label label);

}  // namespace stockade
