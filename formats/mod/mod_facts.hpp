// What a mod's files say beyond the content that the core runs: what lints read, and what is missing from it.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/input_error.hpp"

namespace stockade {

struct Model;
struct ModelAnimation;
struct ScriptLineage;
class Scripts;

struct PartFacts {
    bool is_stock = false;  ///< the game has it, though a mod may have patched it
    // Where its own keys are written; the part's place for one that is absent or inherited.
    SourceLocation id;
    SourceLocation required;
    SourceLocation conflicted;
    SourceLocation collision;
};

/// Which of a type's members cannot be known, because a class that it inherits from was not loaded.
struct Gaps {
    std::string cause;  ///< empty if there are none
    bool parts = false;
    bool slots = false;
    bool zones = false;
};

struct AnimationSource {
    std::string source;  ///< `user` for one that scripts drive
    SourceLocation where;
};

struct ModelFacts {
    std::string file;
    std::shared_ptr<const Model> model;  ///< null if it was not read, for the reason in `why_unread`
    std::string why_unread;
    std::string animations_file;                                    ///< its `model.cfg`; empty if there is none
    std::shared_ptr<const std::vector<ModelAnimation>> animations;  ///< null if that file has no class for it
    SourceLocation where;                                           ///< of the type's `model`
};

struct ScriptFacts {
    bool are_at_hand = false;  ///< all the scripts that act for the type were scanned, so a lack is a real one
    std::shared_ptr<const ScriptLineage> type;
    std::shared_ptr<const ScriptLineage> kit;
    bool kit_exists = false;
};

struct Disagreement {
    struct Setting {
        std::string value;
        SourceLocation where;
    };
    std::string part;  ///< may be empty
    std::string key;   ///< with the classes that lead to it
    Setting winner;
    Setting loser;
};

struct EconomyTypes {
    std::vector<std::string> files;  ///< none if no types file or mission was given
    std::set<std::string> names;     ///< in lower case
};

struct TypeFacts {
    std::size_t index = 0;  ///< in ContentSpec::structures
    std::string founder;    ///< its furthest ancestor that is a mod's structure too, or else itself
    bool is_stock = false;  ///< the game has it, though a mod may have patched it
    std::vector<Disagreement> disagreements;
    std::vector<PartFacts> parts;
    std::vector<SourceLocation> stack_limits;  ///< of each slot; no file for one that has none
    Gaps gaps;
    std::map<std::string, AnimationSource> animation_sources;  ///< by their names in lower case
    bool inherits_animation_sources = false;                   ///< it has more, which we cannot see
    SourceLocation animation_sources_where;
    ModelFacts model;
    ScriptFacts scripts;
};

struct ScriptText {
    std::string file;
    std::string text;
};

struct ModFacts {
    std::vector<TypeFacts> types;  ///< the judged ones, with those that have too many gaps to be simulated
    std::vector<std::string> missing_addons;
    bool lacks_a_config = false;  ///< because it could not be read
    bool lost_a_script = false;   ///< one could not be read
    bool lacks_scripts = false;   ///< that, or a config names some and came without any
    /// The parent of each item or structure that a mod's config defines, both in lower case.
    std::map<std::string, std::string> entity_parents;
    std::vector<std::string> script_paths;  ///< every `files[]` of `CfgMods`, in load order and in lower case
    EconomyTypes economy;
    std::size_t config_count = 0;
    std::size_t script_count = 0;
    std::shared_ptr<const Scripts> scripts;  ///< which the lineages view
    std::shared_ptr<const std::vector<ScriptText>> script_texts;
};

}  // namespace stockade
