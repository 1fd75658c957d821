// A PlainState as sentences. Facts hold names and words, never numbers of content or hashes, so that those
// of two contents, or of two builds, can be compared.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// What a fact is about. Those before `ground` belong to a label.
enum class Aspect : std::uint8_t {
    thing,
    part,
    slot,
    zone,
    box,
    gate,
    sync,
    last,
    ground,
    player,
    client,
    view,
    clock
};

struct AspectInfo {
    std::string_view keyword;
    std::string_view subject;    ///< a format, of the label and the name
    std::string_view otherwise;  ///< the state where there is no fact
};

constexpr std::array<AspectInfo, index_of(Aspect::clock) + 1> aspects = {{
    {"thing", "{0}", "is not there"},
    {"part", "{0}: {1}", "is not built"},
    {"slot", "{0}: slot {1}", "is empty"},
    {"zone", "{0}: zone {1}", "has lost nothing"},
    {"box", "{0}: the collision box of {1}", "is clear"},
    {"gate", "{0}: the gate", "is closed"},
    {"sync", "{0}: the sync words", "are 0 0 0"},
    {"last", "{0}: the last action", "is none"},
    {"ground", "the ground's {1}", "number 0"},
    {"player", "player {1}", "is idle"},
    {"client", "client {1}", "is not connected"},
    {"view", "the view of client {1}", "is up to date"},
    {"clock", "the clock", "reads 0 ms"},
}};

constexpr bool has_label(Aspect aspect) { return aspect < Aspect::ground; }

/// Its text is safe to print.
struct Topic {
    std::optional<std::string> label;
    Aspect aspect{};
    std::string name;

    auto operator<=>(const Topic&) const = default;
};

/// Words for each topic, such as "stands" or "holds 12".
using Facts = std::map<Topic, std::string>;

void add_facts(const PlainStructure& structure, std::string_view label, const Content& content, Facts& facts);
void add_facts(const PlainTile& tile, std::string_view label, Facts& facts);
void add_facts(const PlainState& state, const Labels& labels, const Content& content, Facts& facts);

/// "f: slot Material_Nails".
std::string subject_of(const Topic& topic);
/// What the facts say of it, or else what goes without saying.
std::string_view state_of(const Topic& topic, const Facts& facts);

/// Parts and tiles come first, since the rest mostly follows from them. Of a thing that only one side has, that is all
/// there is to say.
std::vector<Topic> topics_that_differ(const Facts& one, const Facts& other);

}  // namespace stockade
