// A world as the words of `list` (docs/your-own-engine.md): the least that every engine can say of itself.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// `LABEL/PART`.
struct ListedPart {
    Label label{};
    std::string name;

    auto operator<=>(const ListedPart&) const = default;
};

/// `LABEL/KEY=VALUE`, or with no label a whole `KEY=VALUE`, such as `ground/Nail=3`.
struct ListedValue {
    std::optional<Label> label;
    std::string key;
    std::string value;

    auto operator<=>(const ListedValue&) const = default;
};

constexpr std::string_view ground_prefix = "ground/";

/// Each member is sorted.
struct Listing {
    std::vector<Label> things;  ///< tiles and structures
    std::vector<ListedPart> parts;
    std::vector<ListedValue> values;

    void sort();
    /// Keeps its memory.
    void clear();

    bool has(Label label) const;
    bool has(Label label, const std::string& part) const;
    /// The whole number under this key, in any letter case.
    std::optional<std::int64_t> number(std::optional<Label> label, std::string_view key) const;

    bool has_things_or_parts() const { return !things.empty() || !parts.empty(); }
    bool empty() const { return !has_things_or_parts() && values.empty(); }
    bool operator==(const Listing&) const = default;
};

/// The words of `all` that `some` lacks.
Listing operator-(const Listing& all, const Listing& some);

/// What a step did. A value that changed is in both.
struct ListingChange {
    Listing came;
    Listing went;

    bool empty() const { return came.empty() && went.empty(); }
    bool operator==(const ListingChange&) const = default;
};

ListingChange change_between(const Listing& before, const Listing& after);
/// Brings a listing up to date.
void apply_change(Listing& listing, const ListingChange& change);

/// Its values are those that outlast a restart.
Listing listing_of(const PlainState& state, const Content& content);

std::vector<std::string> words_of(const Listing& listing, const Labels& labels);

}  // namespace stockade
