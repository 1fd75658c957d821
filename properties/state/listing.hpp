// A world as flat, sorted lists: the least that every engine can say of itself, in a form that is quick to compare.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// `LABEL/PART` in the protocol of docs/your-own-engine.md.
struct ListedPart {
    Label label{};
    std::string name;

    auto operator<=>(const ListedPart&) const = default;
};

/// `LABEL/KEY=VALUE`, or with no label `KEY=VALUE`.
struct ListedValue {
    /// Beside each is its key.
    enum class Field : std::uint8_t {
        count,        ///< NAME, which is a slot if the structure has such a one
        mounted,      ///< SLOT.mounted
        ruined,       ///< SLOT.ruined
        zone_health,  ///< ZONE.health
        tile_health,  ///< health
        open,         ///< open
        ground,       ///< ground/ITEM
        other,        ///< NAME, with a value that only the engine understands
    };

    std::optional<Label> label;
    std::string name;
    Field field = Field::other;
    std::int64_t number = 0;  ///< a health is in thousandths
    std::string spelling;     ///< as it came over the wire, where it did

    /// Types a word of the protocol.
    static ListedValue read(std::optional<Label> label, std::string_view key, std::string_view value);
    std::string key() const;
    std::string value_text() const;

    auto operator<=>(const ListedValue&) const = default;
};

constexpr std::string_view ground_prefix = "ground/";

/// Each list is sorted.
struct Listing {
    std::vector<Label> things;  ///< tiles and structures
    std::vector<ListedPart> parts;
    std::vector<ListedValue> values;
    /// Where the engine has the game's sync words. They follow from the parts, so they are no part of a change.
    std::map<Label, std::array<std::uint32_t, 3>> sync_words;

    void sort();
    /// Keeps its memory.
    void clear();

    bool has(Label label) const;
    bool has(Label label, const std::string& part) const;
    std::span<const ListedPart> parts_of(Label label) const;
    std::span<const ListedValue> values_of(std::optional<Label> label) const;
    /// Each label that it mentions, in order and once.
    std::vector<Label> labels() const;
    bool has_things_or_parts() const { return !things.empty() || !parts.empty(); }
    bool empty() const { return !has_things_or_parts() && values.empty(); }
    bool operator==(const Listing&) const = default;
};

/// The entries of `all` that `some` lacks.
Listing operator-(const Listing& all, const Listing& some);

/// What a step did. A value that changed is in both.
struct ListingChange {
    Listing came;
    Listing went;

    bool empty() const { return came.empty() && went.empty(); }
    /// Each label that either side mentions, in order and once.
    std::vector<Label> labels() const;
    bool operator==(const ListingChange&) const = default;
};

ListingChange change_between(const Listing& before, const Listing& after);

/// Its values are those that outlast a restart.
Listing listing_of(const PlainState& state, const Content& content);
/// The structure that is listed under a label, which has this type.
PlainStructure structure_in(const Listing& listing, Label label, const StructureSpec& type);

std::vector<std::string> words_of(const Listing& listing, const Labels& labels);
/// "b and c went; f/base came".
std::string describe(const ListingChange& change, const Labels& labels);

}  // namespace stockade
