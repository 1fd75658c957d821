// The compiler does not look inside strings, and the game says nothing, or little, when one names what does not exist.
//
// Where some of what would define a name was not loaded, it is reported only on evidence of a mistake in what was.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "core/ids.hpp"
#include "engines/dayz/lints/name_uses.hpp"
#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

struct KindWording {
    std::string_view id;
    std::string_view noun;
    std::string_view effect;
    std::string_view home;
};

/// In the order of NameKind.
constexpr auto kind_wordings = std::to_array<KindWording>({
    {"no-such-class", "class in the configs", "nothing is created", "CfgVehicles"},
    {"no-such-slot", "slot", "nothing is ever found in it", "CfgSlots"},
    {"no-such-sound-set", "sound set", "nothing is heard", "CfgSoundSets"},
    {"no-such-animation", "known animation", "nothing moves, shows or hides", "the type's AnimationSources"},
    {"no-such-zone", "damage zone", "its health is neither read nor changed", "the type's DamageZones"},
    {"no-such-method", "method", "the call is never made", "the class"},
});

constexpr std::string_view if_another_mod_has_it = "; if another mod has it, require that mod and give it with --with";

/// Paths to models, the pieces of names that a script completes, and the empty string for "none" are no names.
bool is_a_name(std::string_view text) {
    return !text.empty() && !text.starts_with('_') && !text.ends_with('_') &&
           text.find_first_of("./\\#") == std::string_view::npos;
}

std::string_view first_word_of(std::string_view name) { return name.substr(0, name.find('_')); }

/// One letter more, fewer or other. Names that differ in a digit are siblings, and no slips.
bool is_one_slip_from(std::string_view name, std::string_view other) {
    if (name.size() > other.size() + 1 || other.size() > name.size() + 1) return false;
    const auto same = [](char left, char right) { return to_lower(left) == to_lower(right); };
    while (!name.empty() && !other.empty() && same(name.front(), other.front())) {
        name.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!name.empty() && !other.empty() && same(name.back(), other.back())) {
        name.remove_suffix(1);
        other.remove_suffix(1);
    }
    const bool is_a_swap = name.size() == 2 && other.size() == 2 && same(name[0], other[1]) && same(name[1], other[0]);
    return (is_a_swap || (name.size() <= 1 && other.size() <= 1)) && std::ranges::none_of(name, is_digit) &&
           std::ranges::none_of(other, is_digit);
}

std::optional<std::string> slip_of(std::string_view name, const std::vector<std::string>& candidates) {
    constexpr std::size_t letters_min = 6;  // shorter words are too often one letter apart
    const auto found =
        std::ranges::find_if(candidates, [&](const std::string& each) { return is_one_slip_from(name, each); });
    return found == candidates.end() || name.size() < letters_min ? std::nullopt : std::optional(*found);
}

std::set<const Type*> classes_made_or_named_by(const ScriptLinter& linter) {
    std::set<const Type*> classes;
    for (const Function* function : linter.judged) {
        walk(function->body, [&](const Code& code) {
            if (code.op == Op::creation) classes.insert(code.type);
            if (code.op == Op::constant && code.constant.kind == Kind::type)
                classes.insert(&linter.program.complete(linter.program.types.at(code.constant.first)));
        });
    }
    return classes;
}

struct UnknownName {
    const Literal* literal = nullptr;
    NameUse::Role role{};
    const NameList* list = nullptr;
    std::optional<std::string> meant;  ///< where there is little doubt of it
};

class NamesInStrings {
public:
    explicit NamesInStrings(const ScriptLinter& linter)
        : linter_(linter), flow_(linter.program, linter.judged), known_(linter.game, linter.program) {}

    void lint() {
        for (const Literal& literal : flow_.stored()) {
            if (is_a_name(text_of(literal))) lint_stored(literal);
        }
        for (const Literal& literal : flow_.compared()) {
            const std::optional<NameUse> use = name_use_of(linter_.program, flow_.origin_of(literal.first.holder));
            if (use && use->role == NameUse::Role::given && is_a_name(text_of(literal))) lint_name(literal, *use, {});
        }
        report_all();
    }

private:
    std::string_view text_of(const Literal& literal) const { return linter_.spelled(literal.code->constant.string()); }

    void lint_stored(const Literal& literal) {
        // Sounds are often named on the server and played on a client, and no flow leads through a remote call.
        const std::string name = to_lower(text_of(literal));
        if (name.ends_with("_soundset") || (name.ends_with("_soundshader") && sound_set_playing(name)))
            return lint_name(literal, {NameKind::sound_set}, {});
        flow_.follow(literal, [&](Arrival arrival) {
            const std::optional<NameUse> use = name_use_of(linter_.program, arrival.holder);
            if (!use || use->role == NameUse::Role::given) return false;
            if (use->kind == NameKind::method) arrival.object = called_class_of(arrival);
            lint_name(literal, *use, arrival);
            return true;
        });
    }

    /// Mods keep the scripts of the items and recipes that they have withdrawn, and placeholders in their base classes.
    bool is_never_run(const Function& function) {
        const Type* const type = function.owner;
        if (type == nullptr || function.is_static || !is_declared_by_a_mod(*type)) return false;
        if (descends_from(type, "ItemBase") || descends_from(type, "Transport")) {
            // A mod that came with no types of its own tells nothing about which are withdrawn.
            return !known_.of(NameKind::entity_class, nullptr).judged.empty() && !known_.is_run_by_some_type(function);
        }
        if (!descends_from(type, "RecipeBase")) return false;
        if (!used_classes_) used_classes_ = classes_made_or_named_by(linter_);
        return std::ranges::none_of(*used_classes_, [&](const Type* used) { return used->is_a(*type); });
    }

    static Type* called_class_of(const Arrival& arrival) {
        if (arrival.call == nullptr || arrival.since != 0) return nullptr;
        Type* const type = call_site_of(*arrival.call).arguments[arrival.holder.slot - 2]->type;
        return type->layers.empty() ? nullptr : type;
    }

    /// Triggers, lights and cameras are made from a script class alone.
    bool needs_no_config(std::string_view name) const {
        if (equals_ignoring_case(name, "StaticCamera")) return true;
        Type* const type = linter_.program.find_type(name);
        return type != nullptr && !descends_from(&linter_.program.complete(*type), "ItemBase");
    }

    bool tests_what_exists(const Function& function) const {
        return contains(function.body, [&](const Code& code) {
            return code.function != nullptr && linter_.spelled(code.function->name) == "ConfigIsExisting";
        });
    }

    /// A mod starts its names with its own, and nobody else defines those.
    bool is_in_the_mods_family(std::string_view name, const NameList& list) const {
        const std::string_view word = first_word_of(name);
        const auto shares_it = [&](const std::string& each) { return equals_ignoring_case(first_word_of(each), word); };
        const auto judged = std::ranges::count_if(list.judged, shares_it);
        return judged > 0 && judged == std::ranges::count_if(list.all, shares_it) && known_.is_name_of_the_mod(word);
    }

    /// The sound set that plays the shader of that name, which is an easy thing to write in its place.
    std::optional<std::string> sound_set_playing(std::string_view shader) const {
        for (const config::Entry* set : linter_.game.config.root().at({"CfgSoundSets"}).classes()) {
            for (const config::Node* each : set->elements("soundShaders")) {
                if (equals_ignoring_case(each->text, shader)) return std::string(set->name());
            }
        }
        return std::nullopt;
    }

    void lint_name(const Literal& literal, NameUse use, const Arrival& arrival) {
        const std::string_view name = text_of(literal);
        const NameList& list = known_.of(use.kind, arrival.object);
        if (list.is_open || list.names.contains(name)) return;
        const bool is_a_class = use.kind == NameKind::entity_class;
        if (is_a_class && (needs_no_config(name) || tests_what_exists(*literal.function))) return;

        const bool is_all_loaded = !list.lacks_stock_names && known_.has_addons_of(*literal.function->origin.script);
        std::optional<std::string> meant = slip_of(name, is_all_loaded ? list.all : list.judged);
        if (!meant && use.kind == NameKind::sound_set) meant = sound_set_playing(name);
        const bool may_be_unknown = arrival.is_data || use.role != NameUse::Role::needed || list.may_be_in_a_model;
        if (!meant && (may_be_unknown || (!is_all_loaded && !is_in_the_mods_family(name, list)))) return;
        if (may_be_unknown && is_a_class && linter_.program.find_type(name) != nullptr) return;
        if (is_never_run(*literal.function) || (list.lacks_stock_names && known_.is_spelled_by_the_game(name))) return;

        const std::string owner = belongs_to_an_object(use.kind) ? " of " + arrival.object->name : "";
        const std::string_view word = owner.empty() ? first_word_of(name) : "";
        families_[{use.kind, owner, to_lower(meant ? name : word)}].push_back(
            {&literal, use.role, &list, std::move(meant)});
    }

    /// Many unknown names with one first word, or of one class, are one mistake: a mod that is not required, or code
    /// that was copied.
    void report_all() const {
        constexpr std::size_t family_names_min = 3;
        for (const auto& [key, family] : families_) {
            const auto& [kind, owner, word] = key;
            std::vector<std::string> names;
            for (const UnknownName& each : family) {
                const std::string quoted = fmt::format(R"("{}")", text_of(*each.literal));
                if (std::ranges::count(names, quoted) == 0) names.push_back(quoted);
            }
            const KindWording& wording = kind_wordings.at(index_of(kind));
            for (const UnknownName& each : family) {
                if (names.size() < family_names_min) {
                    report_one(wording, owner, each);
                    continue;
                }
                linter_.warn(
                    wording.id, Subject::symptom(fmt::format("{}*{}", word, owner)), *each.literal->function,
                    *each.literal->code,
                    fmt::format("none of {} is a {}{}, so {}", listed(names), wording.noun, owner, wording.effect),
                    fmt::format("add them to {}{}", wording.home, if_another_mod_has_it));
            }
        }
    }

    void report_one(const KindWording& wording, const std::string& owner, const UnknownName& unknown) const {
        const std::string_view name = text_of(*unknown.literal);
        const std::optional<std::string> meant =
            unknown.meant ? unknown.meant : closest_name(name, unknown.list->judged);
        linter_.warn(wording.id, Subject::symptom(fmt::format("{}{}", name, owner)), *unknown.literal->function,
                     *unknown.literal->code,
                     fmt::format(R"("{}" is no {}{}, so {})", name, wording.noun, owner,
                                 unknown.role == NameUse::Role::needed ? wording.effect : "nothing ever matches it"),
                     meant ? fmt::format(R"(write "{}" if you meant that, or add it to {})", *meant, wording.home)
                           : fmt::format("add it to {}{}", wording.home, if_another_mod_has_it));
    }

    const ScriptLinter& linter_;
    StringFlow flow_;
    KnownNames known_;
    std::optional<std::set<const Type*>> used_classes_;
    /// By their kind, the class that they are missing from, and their first word.
    std::map<std::tuple<NameKind, std::string, std::string>, std::vector<UnknownName>> families_;
};

}  // namespace

void lint_names_in_strings(const ScriptLinter& linter) { NamesInStrings(linter).lint(); }

}  // namespace stockade::dayz
