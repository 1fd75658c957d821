// The only things that can happen to a world.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/custom_verb.hpp"
#include "core/ids.hpp"
#include "core/malformed.hpp"

namespace stockade {

class Content;

/// Logs store these numbers: add at the end.
enum class Verb : std::uint8_t {
    place,
    fold,
    attach,
    detach,
    build,
    dismantle,
    destroy,
    repair,
    damage,
    open,
    close,
    unlock,
    mount,
    unmount,
    obstacle,  ///< puts something at the centre of a part's collision box
    clear,     ///< takes it away
    enter,     ///< the player steps to the centre of a part's collision box
    stand,     ///< the player takes up a position outside every box
    hold,      ///< the player takes a tool, which wears from then on
    cancel,
    wait,
    save,
    restart,
    crash,
    tile,
    hit,
    remove,
    connect,
    disconnect,
    delay,
    drop,
    duplicate,
    reorder,  ///< a packet changes places with the next
    use,      ///< one of the actions that only scripts define, by its place among those on offer
    custom,   ///< `do`: a target's own action, by name. A new verb is one of these, and needs no entry here
};
constexpr std::size_t verb_count = static_cast<std::size_t>(Verb::custom) + 1;

/// The members of Action, as bits.
namespace field {
enum : std::uint32_t {
    begun = 1U << 0,
    player = 1U << 1,
    client = 1U << 2,
    label = 1U << 3,
    type = 1U << 4,
    tile_type = 1U << 5,
    part = 1U << 6,
    slot = 1U << 7,
    zone = 1U << 8,
    tool = 1U << 9,
    count = 1U << 10,     ///< `amount`, of items
    damage = 1U << 11,    ///< `amount`, in thousandths of a hit point
    duration = 1U << 12,  ///< `amount`, in milliseconds
    ruined = 1U << 13,
    code = 1U << 14,
    health = 1U << 15,
    pose = 1U << 16,
    cell = 1U << 17,  ///< with `rotation` and `skew`
    packet = 1U << 18,
    choice = 1U << 19,  ///< `packet`, as a place among the actions on offer
    custom = 1U << 20,
    amount = count | damage | duration,
    work = begun | player | label,
};
}  // namespace field

struct VerbInfo {
    std::string_view name;
    std::uint32_t fields = 0;
};

/// Which members each verb uses. Storing, printing, parsing, checking and mutating an action all follow this table.
constexpr std::array<VerbInfo, verb_count> verbs = {{
    {"place", field::label | field::type | field::health},
    {"fold", field::work},
    {"attach", field::player | field::label | field::slot | field::count | field::ruined | field::code},
    {"detach", field::label | field::slot},
    {"build", field::work | field::part | field::tool},
    {"dismantle", field::work | field::part | field::tool},
    {"destroy", field::work | field::part | field::tool},
    {"repair", field::work | field::part | field::tool},
    {"damage", field::label | field::zone | field::damage},
    {"open", field::label},
    {"close", field::label},
    {"unlock", field::label | field::code},
    {"mount", field::work | field::slot},
    {"unmount", field::label | field::slot},
    {"obstacle", field::label | field::part},
    {"clear", field::label | field::part},
    {"enter", field::player | field::label | field::part},
    {"stand", field::player | field::pose},
    {"hold", field::player | field::tool | field::health},
    {"cancel", field::player},
    {"wait", field::duration},
    {"save"},
    {"restart"},
    {"crash"},
    {"tile", field::player | field::label | field::tile_type | field::cell},
    {"hit", field::player | field::label | field::damage},
    {"remove", field::player | field::label},
    {"connect", field::client},
    {"disconnect", field::client},
    {"delay", field::client | field::duration | field::packet},
    {"drop", field::client | field::packet},
    {"duplicate", field::client | field::packet},
    {"reorder", field::client | field::packet},
    {"use", field::player | field::label | field::tool | field::choice},
    {"do", field::player | field::custom},
}};

constexpr std::string_view name_of(Verb verb) { return verbs[index_of(verb)].name; }
constexpr bool uses(Verb verb, std::uint32_t fields) { return (verbs[index_of(verb)].fields & fields) != 0; }
constexpr bool acts_on_structure(Verb verb) { return verb >= Verb::fold && verb <= Verb::enter; }
constexpr bool acts_on_tile(Verb verb) { return verb >= Verb::tile && verb <= Verb::remove; }
/// Whether only a target other than the core can play it.
constexpr bool is_foreign(Verb verb) { return verb >= Verb::use; }
constexpr bool places(Verb verb) { return verb == Verb::place || verb == Verb::tile; }
constexpr bool loads(Verb verb) { return verb == Verb::restart || verb == Verb::crash; }
constexpr bool needs_tool(Verb verb) { return verb == Verb::destroy || verb == Verb::repair || verb == Verb::hold; }

enum class Stance : std::uint8_t { erect, crouched, prone };
enum class Side : std::uint8_t { inside, outside };

/// A player at this height is level with whatever they work on.
constexpr std::int32_t right_height = -1;

struct Pose {
    Stance stance = Stance::erect;
    Side side = Side::inside;
    std::int32_t height = right_height;  ///< in millimetres above a structure's foot

    bool operator==(const Pose&) const = default;
};

constexpr std::int32_t full_health = -1;

/// Members that the verb does not use keep their defaults.
struct Action {
    Verb verb = Verb::wait;
    bool begun = false;  ///< it starts a progress bar, and is judged again when that ends
    PlayerIndex player{};
    ClientIndex client{};
    Label label{};
    TypeIndex type{};
    TileTypeIndex tile_type{};
    PartName part{};
    SlotName slot{};
    ZoneName zone{};
    ToolIndex tool = ToolIndex::none;
    std::int64_t amount = 0;
    bool ruined = false;
    Rotation rotation = Rotation::by_0;
    std::uint8_t skew = 0;  ///< degrees beyond `rotation`, under 90. Only an engine turns tiles so finely
    std::int32_t code = 0;
    std::int32_t health = full_health;  ///< of a kit or a tool, in whole hit points
    std::int32_t packet = 0;            ///< its place among a client's packets in flight, oldest first
    Pose pose;
    Cell cell;
    Boxed<CustomVerb> custom;

    bool operator==(const Action&) const = default;

    std::int32_t degrees() const { return degrees_of(rotation) + skew; }
    void turn_to(std::int64_t degrees) {
        const std::int64_t within_a_turn = (degrees % 360 + 360) % 360;
        rotation = static_cast<Rotation>(within_a_turn / 90);
        skew = static_cast<std::uint8_t>(within_a_turn % 90);
    }

    /// Load into a fresh Action, and `validate` it.
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        // A tile's player and skew are stored only where this bit of the verb says so, as they are in no older log.
        constexpr std::uint8_t extended = 0x40;
        const bool has_more = acts_on_tile(verb) && (player != PlayerIndex{} || skew != 0);
        auto tag = static_cast<std::uint8_t>(index_of(verb) | (has_more ? extended : 0));
        archive & tag;
        if (const auto stored = static_cast<Verb>(tag & ~extended); stored != verb) verb = stored;
        well_formed(index_of(verb) < verb_count && (tag < extended || acts_on_tile(verb)),
                    "an action has an unknown verb");
        std::uint32_t used = verbs[index_of(verb)].fields;
        if (acts_on_tile(verb) && tag < extended) used &= ~field::player;
        const auto members = [&](std::uint32_t fields, auto&... member) {
            if ((used & fields) != 0) (archive & ... & member);
        };
        members(field::begun, begun);
        members(field::player, player);
        members(field::client, client);
        members(field::label, label);
        members(field::type, type);
        members(field::tile_type, tile_type);
        members(field::part, part);
        members(field::slot, slot);
        members(field::zone, zone);
        members(field::tool, tool);
        members(field::amount, amount);
        members(field::ruined, ruined);
        members(field::code, code);
        members(field::health, health);
        members(field::packet | field::choice, packet);
        members(field::pose, pose.stance, pose.side, pose.height);
        members(field::cell, cell.x, cell.y, cell.z, rotation);
        if (tag >= extended) members(field::cell, skew);
        if ((used & field::custom) != 0) archive & custom.edit();
    }
};

/// Calls `visit` with each label that the action names.
template <class Visit>
void for_each_label(const Action& action, Visit visit) {
    if (uses(action.verb, field::label)) visit(action.label);
    if (!action.custom) return;
    for (const Operand& operand : action.custom->operands) {
        if (operand.has_label) visit(operand.label);
    }
}

/// Why a world of this content cannot apply the action; null if it can.
const char* flaw_of(const Action& action, const Content& content);

/// Throws Malformed if the action has a flaw. Whoever takes one from outside calls it.
void validate(const Action& action, const Content& content);

/// The same action in the numbers of other content. A part, slot or zone that is not there becomes `unknown`; a type
/// or tool that is not there is an InputError.
Action translate(Action action, const Content& from, const Content& to);

}  // namespace stockade
