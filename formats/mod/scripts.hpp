// What a mod's scripts, taken together, say about one class.
#pragma once

#include <array>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/content_spec.hpp"
#include "enforce/syntax/outline.hpp"
#include "formats/config/name_map.hpp"

namespace stockade {

/// The script classes that act for one config class. It views the Scripts that it came from.
struct ScriptLineage {
    std::vector<std::string> names;           ///< nearest first
    std::vector<const ScriptClass*> classes;  ///< nearest first, and a `modded class` before its original
    bool is_own = false;                      ///< the mod defines one of them
    bool is_whole = false;                    ///< it ends in a class of the game, so no method is hidden from us

    bool descends_from(std::string_view name) const;
    /// The definition that the game would call, if a mod has one.
    const ScriptMethod* find(std::string_view method) const;
    /// Whether a call of the method can reach the game's own definition.
    bool runs_stock(std::string_view method) const;
    /// Whether `from` calls one of `methods`, itself or through the mod's other methods of these classes.
    bool reaches(const ScriptMethod& from, std::span<const std::string_view> methods) const;
};

class Scripts {
public:
    void add(std::vector<ScriptClass> classes);

    /// As in the game, the script class of a config class is that of its name, or else of its nearest ancestor's.
    ScriptLineage lineage_of(std::span<const std::string_view> config_lineage) const;

    /// Half of the rules live in this class, which every type shares.
    ScriptLineage construction() const { return lineage_of(std::array{std::string_view("Construction")}); }

private:
    const ScriptClass* definition_of(std::string_view name) const;

    std::deque<ScriptClass> classes_;
    config::NameMap<std::vector<const ScriptClass*>> by_name_;
};

/// Whether it is a `modded class` of one that the game's structures inherit from, and that knows nothing of building.
bool is_above_building(const ScriptClass& each);

/// Whether `decode_text` has left it in UTF-16 or UTF-32, as it does where no byte-order mark tells which.
inline bool is_undecoded(std::string_view script) { return script.substr(0, 2).find('\0') != std::string_view::npos; }

/// Whether the game defines this class, and we know what its scripts do.
bool is_stock_script_class(std::string_view name);

}  // namespace stockade
