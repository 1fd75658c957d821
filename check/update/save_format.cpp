#include "check/update/save_format.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "check/update/declarations.hpp"
#include "formats/config/class_tree.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade {
namespace {

/// What the engine calls, with what the game's own OnStoreSave and OnStoreLoad hand the stream to. Frameworks add
/// their own under a prefix.
constexpr auto persistence_methods =
    std::to_array<std::string_view>({"OnStoreSave", "OnStoreLoad", "WriteVarsToCTX", "ReadVarsFromCTX", "SaveVariables",
                                     "LoadVariables", "SaveAgents", "LoadAgents"});

constexpr auto stream_types = std::to_array({"ParamsWriteContext", "ParamsReadContext", "Serializer"});

/// The game's classes above every item and structure.
constexpr auto item_ancestors = std::to_array<std::string_view>({"ItemBase", "InventoryItem", "EntityAI"});

bool is_persistence_method(std::string_view name) {
    return std::ranges::any_of(persistence_methods, [&](std::string_view method) { return name.ends_with(method); });
}

using ClassNames = std::set<std::string>;
using MemberName = std::pair<std::string, std::string>;  ///< the class, and the member

struct SavedMember {
    std::string form;
    SourceLocation where;
};
using SaveFormat = std::map<MemberName, SavedMember>;

/// The classes of one version, and how they inherit.
class Hierarchy {
public:
    explicit Hierarchy(const ModFacts& mods) : mods_(mods), declarations_(declarations_in(*mods.script_texts)) {
        for (const auto& [name, declared] : classes()) {
            if (name.empty()) continue;
            spellings_.emplace(to_lower(name), name);
            children_.emplace(declared.parent, name);
        }
        for (const auto& [name, declared] : classes()) {
            for (const auto& [member, declaration] : declared.members) owners_.emplace(member, name);
        }
    }

    const std::map<std::string, DeclaredClass>& classes() const { return declarations_.classes; }
    const std::vector<const ScriptText*>& unparsed() const { return declarations_.unparsed; }

    /// The classes that have a member of this name.
    auto owners_of(const std::string& member) const {
        const auto [first, last] = owners_.equal_range(member);
        return std::ranges::subrange(first, last);
    }

    const DeclaredClass* find(const std::string& name) const {
        const auto found = classes().find(name);
        return found == classes().end() ? nullptr : &found->second;
    }

    /// Whether the mod has the class, in a config or in a script. The name is in lower case, as are the next ones.
    bool defines(const std::string& name) const {
        return mods_.entity_parents.contains(name) || defines_script_of(name);
    }

    /// The script classes of an object: the mod's own, and then one of the game's, which is in lower case. A config
    /// class with no script class of its name has that of its nearest ancestor.
    std::vector<std::string> lineage_of(std::string name, const ClassNames& modded) const {
        for (std::size_t steps = 0; steps < config::ancestors_max; ++steps) {
            const auto parent = mods_.entity_parents.find(name);
            if (defines_script_of(name) || modded.contains(name) || parent == mods_.entity_parents.end()) break;
            name = parent->second;
        }
        std::vector<std::string> lineage;
        while (defines_script_of(name) && lineage.size() < config::ancestors_max) {
            lineage.push_back(spellings_.at(name));
            name = to_lower(classes().at(lineage.back()).parent);
        }
        lineage.push_back(name == "inventory_base" ? "itembase" : name);  // the game's alias
        return lineage;
    }

    /// The `modded class`es that may act for a class of the game.
    ClassNames modded_classes_over(const std::string& game_class) const {
        std::vector<std::string> names = mods_.scripts->lineage_of(std::array{std::string_view(game_class)}).names;
        names.push_back(game_class);
        names.insert(names.end(), item_ancestors.begin(), item_ancestors.end());
        ClassNames found;
        for (const std::string& name : names) {
            if (const auto spelt = spellings_.find(to_lower(name)); spelt != spellings_.end())
                found.insert(spelt->second);
        }
        return found;
    }

    /// The classes whose members an object of this type may have: its ancestors, itself and its descendants.
    ClassNames relatives_of(const std::string& type) const {
        ClassNames relatives;
        for (std::vector<std::string> waiting = {type}; !waiting.empty();) {
            const std::string name = std::move(waiting.back());
            waiting.pop_back();
            if (!relatives.insert(name).second) continue;
            for (auto [child, end] = children_.equal_range(name); child != end; ++child)
                waiting.push_back(child->second);
        }
        for (const DeclaredClass* each = find(type); each != nullptr && relatives.insert(each->parent).second;)
            each = find(each->parent);
        std::erase_if(relatives, [&](const std::string& name) { return name.empty() || find(name) == nullptr; });
        return relatives;
    }

private:
    bool defines_script_of(const std::string& name) const {
        const auto spelt = spellings_.find(name);
        return spelt != spellings_.end() && classes().at(spelt->second).is_defined;
    }

    const ModFacts& mods_;
    Declarations declarations_;
    std::map<std::string, std::string> spellings_;  ///< of the script classes, by their names in lower case
    std::multimap<std::string, std::string> children_;
    std::multimap<std::string, std::string> owners_;
};

/// Finds all that the persistence methods of some classes depend on. It goes by names: a member counts once something
/// that counts has used its name, and has named its class or is of that class. That errs only towards too much.
class SaveTracer {
public:
    SaveTracer(const Hierarchy& hierarchy, const ClassNames& own_classes) : hierarchy_(hierarchy) {
        reach_class("");
        for (const std::string& name : own_classes) {
            STOCKADE_ASSERT(hierarchy.find(name) != nullptr);
            reach_class(name);
            for (const auto& [member, declaration] : hierarchy.find(name)->members) {
                if (is_persistence_method(member)) reach_name(member);
            }
        }
    }

    SaveFormat trace() && {
        while (!waiting_.empty()) {
            for (const Declaration* declaration : std::exchange(waiting_, {})) follow(*declaration);
            if (waiting_.empty()) reach_streamed_classes();
        }
        return std::move(format_);
    }

private:
    void follow(const Declaration& declaration) {
        streamed_.insert(declaration.names_streamed.begin(), declaration.names_streamed.end());
        for (const auto& [variable, types] : declaration.types) types_[variable].insert(types.begin(), types.end());
        for (const std::string& name : declaration.names_used) {
            if (!reach_name(name) || hierarchy_.find(name) == nullptr || name.empty()) continue;
            for (const std::string& relative : hierarchy_.relatives_of(name)) reach_class(relative);
        }
    }

    /// An object that is handed to the stream is written whole, so each of its variables counts, and so does their
    /// order.
    void reach_streamed_classes() {
        for (std::vector<std::string> waiting(streamed_.begin(), streamed_.end()); !waiting.empty();) {
            const std::string name = std::move(waiting.back());
            waiting.pop_back();
            for (const std::string& type : types_[name]) {
                if (streamed_.insert(type).second) waiting.push_back(type);
            }
            if (name.empty() || hierarchy_.find(name) == nullptr || !streamed_classes_.insert(name).second) continue;
            for (const std::string& relative : hierarchy_.relatives_of(name)) reach_variables_of(relative);
        }
    }

    void reach_variables_of(const std::string& name) {
        const DeclaredClass& declared = *hierarchy_.find(name);
        if (declared.variables.empty()) return;
        format_[{name, ""}] = {fmt::format("{}", fmt::join(declared.variables, " ")), declared.where};
        for (const std::string& variable : declared.variables) {
            streamed_.insert(variable);
            add(name, variable);
        }
    }

    void reach_class(const std::string& name) {
        if (hierarchy_.find(name) == nullptr || !classes_.insert(name).second) return;
        for (const auto& [member, declaration] : hierarchy_.find(name)->members) {
            if (names_.contains(member)) add(name, member);
        }
    }

    /// Returns whether the name is new.
    bool reach_name(const std::string& name) {
        if (!names_.insert(name).second) return false;
        for (const auto& [member, owner] : hierarchy_.owners_of(name)) {
            if (classes_.contains(owner) || is_stream_helper(owner, member)) add(owner, member);
        }
        return true;
    }

    /// The game hands out its objects without the mod naming their classes, as in `GetConstruction().Save(ctx)`.
    bool is_stream_helper(const std::string& owner, const std::string& member) const {
        const DeclaredClass& declared = *hierarchy_.find(owner);
        if (declared.is_defined || is_persistence_method(member)) return false;
        const auto is_used = [&](const char* type) { return declared.members.at(member).names_used.contains(type); };
        return streamed_.contains(member) || std::ranges::any_of(stream_types, is_used);
    }

    void add(const std::string& owner, const std::string& member) {
        const Declaration& declaration = hierarchy_.find(owner)->members.at(member);
        if (format_.try_emplace({owner, member}, SavedMember{declaration.form, declaration.where}).second)
            waiting_.push_back(&declaration);
    }

    const Hierarchy& hierarchy_;
    ClassNames classes_;
    ClassNames streamed_classes_;
    std::set<std::string> names_;
    std::set<std::string> streamed_;
    std::map<std::string, std::set<std::string>> types_;
    std::vector<const Declaration*> waiting_;
    SaveFormat format_;
};

/// The classes that have a member on which any save may depend. Most have none, so one trace serves many lineages.
ClassNames classes_in_saves(const Hierarchy& hierarchy) {
    ClassNames all;
    for (const auto& [name, declared] : hierarchy.classes()) all.insert(name);
    ClassNames found;
    for (const auto& [name, member] : SaveTracer(hierarchy, all).trace()) found.insert(name.first);
    return found;
}

/// Those of `relevant` that act for an object of this lineage.
ClassNames acting_classes(const Hierarchy& hierarchy, const std::vector<std::string>& lineage, bool is_entity,
                          const ClassNames& relevant) {
    STOCKADE_ASSERT(!lineage.empty());
    ClassNames classes = is_entity ? hierarchy.modded_classes_over(lineage.back()) : ClassNames();
    classes.insert(lineage.begin(), lineage.end() - 1);
    std::erase_if(classes, [&](const std::string& name) { return !relevant.contains(name); });
    return classes;
}

using Changes = std::map<MemberName, SourceLocation>;

/// Members that are in one format and not in the other, or are there in another form.
struct FormatDifference {
    Changes edited;
    Changes only_used_differently;  ///< both versions declare them alike

    void add(const SaveFormat& format, const SaveFormat& other, const Hierarchy& other_version) {
        for (const auto& [name, member] : format) {
            const auto twin = other.find(name);
            // An enum's value has no form of its own, and leads to the enum.
            if (member.form.empty() || (twin != other.end() && twin->second.form == member.form)) continue;
            const DeclaredClass* owner = other_version.find(name.first);
            const bool is_alike = owner != nullptr && owner->members.contains(name.second) &&
                                  owner->members.at(name.second).form == member.form;
            (is_alike ? only_used_differently : edited).emplace(name, member.where);
        }
    }
};

/// The classes of a lineage that add to a save, in order, and the game's class at its end.
std::vector<std::string> savers_in(const Hierarchy& hierarchy, std::vector<std::string> lineage) {
    const auto saves_nothing = [&](const std::string& name) {
        const auto& members = hierarchy.find(name)->members;
        return std::ranges::none_of(members, [](const auto& member) { return is_persistence_method(member.first); });
    };
    lineage.erase(std::remove_if(lineage.begin(), lineage.end() - 1, saves_nothing), lineage.end() - 1);
    return lineage;
}

/// Savers that come or go show as changes to their methods. This is about the rest.
bool inherit_differently(const std::vector<std::string>& old_savers, const std::vector<std::string>& new_savers) {
    STOCKADE_ASSERT(!old_savers.empty() && !new_savers.empty());
    return old_savers.back() != new_savers.back() ||
           (old_savers != new_savers && std::ranges::is_permutation(old_savers, new_savers));
}

bool is_subsequence(const std::vector<std::string>& part, const std::vector<std::string>& whole) {
    auto next = part.begin();
    for (const std::string& each : whole) {
        if (next != part.end() && *next == each) ++next;
    }
    return next == part.end();
}

void add_changed_unparsed(const Hierarchy& version, const ModFacts& other, std::vector<std::string>& files) {
    for (const ScriptText* script : version.unparsed()) {
        if (std::ranges::count(*other.script_texts, script->text, &ScriptText::text) == 0)
            files.push_back(script->file);
    }
}

struct SavedClasses {
    ClassNames modded;  ///< the game's classes that either version patches
    ClassNames saved;   ///< those, and the mod's own
};

/// Old saves can hold the game's classes, and those of the old version. One that the new version lacks is not loaded.
SavedClasses saved_classes(const ModFacts& before, const Hierarchy& old_version, const Hierarchy& new_version) {
    ClassNames modded;
    ClassNames saved;
    for (const Hierarchy* version : {&old_version, &new_version}) {
        for (const auto& [name, declared] : version->classes()) {
            if (!name.empty()) (declared.is_defined ? saved : modded).insert(to_lower(name));
        }
    }
    for (const auto& [name, parent] : before.entity_parents) saved.insert(name);
    std::erase_if(saved,
                  [&](const std::string& name) { return !old_version.defines(name) || !new_version.defines(name); });
    saved.insert(modded.begin(), modded.end());
    return {std::move(modded), std::move(saved)};
}

}  // namespace

SaveComparison compare_saves(const ModFacts& before, const ModFacts& after) {
    const Hierarchy old_version(before);
    const Hierarchy new_version(after);
    const auto [modded, saved] = saved_classes(before, old_version, new_version);

    Changes changes;
    const ClassNames old_relevant = classes_in_saves(old_version);
    const ClassNames new_relevant = classes_in_saves(new_version);
    std::set<std::pair<ClassNames, ClassNames>> compared;
    for (const std::string& name : saved) {
        const std::vector<std::string> old_lineage = old_version.lineage_of(name, modded);
        const std::vector<std::string> new_lineage = new_version.lineage_of(name, modded);
        const bool is_configured = before.entity_parents.contains(name);
        if (is_configured &&
            inherit_differently(savers_in(old_version, old_lineage), savers_in(new_version, new_lineage))) {
            const DeclaredClass* declared = new_version.find(new_lineage.front());
            changes.emplace(MemberName(new_lineage.size() > 1 ? new_lineage.front() : name, ""),
                            declared == nullptr ? SourceLocation() : declared->where);
        }

        const bool is_entity = is_configured || modded.contains(name) || is_stock_script_class(old_lineage.back());
        const auto [classes, is_new] =
            compared.emplace(acting_classes(old_version, old_lineage, is_entity, old_relevant),
                             acting_classes(new_version, new_lineage, is_entity, new_relevant));
        if (!is_new) continue;
        const SaveFormat old_format = SaveTracer(old_version, classes->first).trace();
        const SaveFormat new_format = SaveTracer(new_version, classes->second).trace();
        FormatDifference difference;
        difference.add(new_format, old_format, old_version);
        difference.add(old_format, new_format, new_version);
        // One edit can bring many members into use, and only the edit is worth telling.
        changes.merge(difference.edited.empty() ? difference.only_used_differently : difference.edited);
    }

    SaveComparison comparison;
    comparison.loads_other_scripts = !old_relevant.empty() && !is_subsequence(before.script_paths, after.script_paths);
    for (const auto& [name, where] : changes) comparison.changes.push_back({name.first, name.second, where});
    add_changed_unparsed(new_version, before, comparison.unparsed_files);
    if (comparison.unparsed_files.empty()) add_changed_unparsed(old_version, after, comparison.unparsed_files);
    return comparison;
}

}  // namespace stockade
