#include "engines/dayz/lints/name_uses.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t its_result = Holder::result;
constexpr NameUse a_class{NameKind::entity_class};
constexpr NameUse a_tested_class{NameKind::entity_class, NameUse::Role::tested};
constexpr NameUse a_given_class{NameKind::entity_class, NameUse::Role::given};
constexpr NameUse a_slot{NameKind::slot};
constexpr NameUse a_given_slot{NameKind::slot, NameUse::Role::given};
constexpr NameUse a_sound_set{NameKind::sound_set};
constexpr NameUse an_animation{NameKind::animation};
constexpr NameUse a_zone{NameKind::damage_zone};
constexpr NameUse a_method{NameKind::method};  ///< of the argument before it

/// Natives, and the functions that keep a name for later. One that only passes it on needs no row.
constexpr auto naming_table = std::to_array<NamingSlot>({
    {"CGame", "CreateObject", 1, a_class},
    {"CGame", "CreateObjectEx", 1, a_class},
    {"GameInventory", "CreateAttachment", 1, a_class},
    {"GameInventory", "CreateAttachmentEx", 1, a_class},
    {"GameInventory", "CreateEntityInCargo", 1, a_class},
    {"GameInventory", "CreateEntityInCargoEx", 1, a_class},
    {"GameInventory", "CreateInInventory", 1, a_class},
    {"GameInventory", "LocationCreateEntity", 2, a_class},
    {"GameInventory", "LocationCreateLocalEntity", 2, a_class},
    {"HumanInventory", "CreateInHands", 1, a_class},
    {"ReplaceItemWithNewLambdaBase", "ReplaceItemWithNewLambdaBase", 2, a_class},
    {"TurnItemIntoItemLambda", "TurnItemIntoItemLambda", 2, a_class},
    {"RecipeBase", "AddResult", 1, a_class},
    {"RecipeBase", "InsertIngredient", 2, a_tested_class},
    {"RecipeBase", "InsertIngredientEx", 2, a_tested_class},
    {"CGame", "IsKindOf", 2, a_tested_class},
    {"CGame", "ObjectIsKindOf", 2, a_tested_class},
    {"Object", "GetType", its_result, a_given_class},

    {"GameInventory", "FindAttachmentByName", 1, a_slot},
    {"InventorySlots", "GetSlotIdFromString", 1, a_slot},
    {"InventorySlots", "GetSlotName", its_result, a_given_slot},
    {"EntityAI", "EEItemAttached", 2, a_given_slot},
    {"EntityAI", "EEItemDetached", 2, a_given_slot},

    {"SoundParams", "SoundParams", 1, a_sound_set},
    {"EffectSound", "SetSoundSet", 1, a_sound_set},
    {"TentBase", "GetSoundOpen", its_result, a_sound_set},
    {"TentBase", "GetSoundClose", its_result, a_sound_set},
    {"TentBase", "GetSoundOpenWindow", its_result, a_sound_set},
    {"TentBase", "GetSoundCloseWindow", its_result, a_sound_set},

    {"Entity", "GetAnimationPhase", 1, an_animation},
    {"Entity", "SetAnimationPhase", 1, an_animation},
    {"Entity", "ResetAnimationPhase", 1, an_animation},

    {"Object", "AddHealth", 1, a_zone},
    {"Object", "DecreaseHealth", 1, a_zone},
    {"Object", "GetHealth", 1, a_zone},
    {"Object", "GetHealth01", 1, a_zone},
    {"Object", "GetHealthLevel", 1, a_zone},
    {"Object", "GetMaxHealth", 1, a_zone},
    {"Object", "SetHealth", 1, a_zone},

    {"ScriptCallQueue", "CallByName", 2, a_method},
    {"ScriptCallQueue", "CallLaterByName", 2, a_method},
    {"Timer", "Run", 3, a_method},
});

/// The game has dozens of getters and members for mods to fill with a sound set, and names nearly all of them alike.
bool is_named_for_a_sound_set(const Program& program, Name name, const enforce::Origin& origin) {
    return !origin.is_in_a_mod() && to_lower(program.names[name]).find("soundset") != std::string::npos &&
           !program.names[name].ends_with("Filter");
}

}  // namespace

std::span<const NamingSlot> naming_slots() { return naming_table; }

std::optional<NameUse> name_use_of(const Program& program, const Holder& holder) {
    if (const Variable* const variable = holder.variable)
        return is_named_for_a_sound_set(program, variable->name, variable->origin) ? std::optional(a_sound_set)
                                                                                   : std::nullopt;
    const Function* const function = holder.function;
    if (function == nullptr) return std::nullopt;
    if (holder.slot == Holder::result && is_named_for_a_sound_set(program, function->name, function->origin))
        return a_sound_set;
    const auto row = std::ranges::find_if(naming_table, [&](const NamingSlot& each) {
        return each.slot == holder.slot && each.function == program.names[function->name] &&
               descends_from(function->owner, each.owner);
    });
    return row == naming_table.end() ? std::nullopt : std::optional(row->use);
}

}  // namespace stockade::dayz
