#include "properties/state/listing.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

template <class Word>
std::vector<Word> words_beyond(const std::vector<Word>& all, const std::vector<Word>& some) {
    std::vector<Word> rest;
    std::ranges::set_difference(all, some, std::back_inserter(rest));
    return rest;
}

void list_structure(Label label, const PlainStructure& structure, Listing& listing) {
    listing.things.push_back(label);
    for (const std::string& part : structure.built) listing.parts.push_back({label, part});
    for (const auto& [slot, stack] : structure.stacks) {
        listing.values.push_back({label, slot, std::to_string(stack.count)});
        if (stack.ruined) listing.values.push_back({label, slot + ".ruined", "1"});
        if (stack.mounted) listing.values.push_back({label, slot + ".mounted", "1"});
    }
    for (const auto& [zone, left] : structure.damaged)
        listing.values.push_back({label, zone + ".health", format_thousandths(left)});
    if (structure.open) listing.values.push_back({label, "open", "1"});
}

}  // namespace

void Listing::sort() {
    // Most engines list in the order of placing, which is already the order here.
    if (!std::ranges::is_sorted(things)) std::ranges::sort(things);
    std::ranges::sort(parts);
    std::ranges::sort(values);
}

void Listing::clear() {
    things.clear();
    parts.clear();
    values.clear();
}

bool Listing::has(Label label) const { return std::ranges::binary_search(things, label); }

bool Listing::has(Label label, const std::string& part) const {
    return std::ranges::binary_search(parts, ListedPart{label, part});
}

std::optional<std::int64_t> Listing::number(std::optional<Label> label, std::string_view key) const {
    for (const ListedValue& listed : std::ranges::equal_range(values, label, {}, &ListedValue::label)) {
        if (equals_ignoring_case(listed.key, key)) return parse_number<std::int64_t>(listed.value);
    }
    return std::nullopt;
}

Listing operator-(const Listing& all, const Listing& some) {
    return {words_beyond(all.things, some.things), words_beyond(all.parts, some.parts),
            words_beyond(all.values, some.values)};
}

ListingChange change_between(const Listing& before, const Listing& after) {
    return before == after ? ListingChange{} : ListingChange{after - before, before - after};
}

void apply_change(Listing& listing, const ListingChange& change) {
    if (change.empty()) return;
    listing = listing - change.went;
    std::ranges::copy(change.came.things, std::back_inserter(listing.things));
    std::ranges::copy(change.came.parts, std::back_inserter(listing.parts));
    std::ranges::copy(change.came.values, std::back_inserter(listing.values));
    listing.sort();
}

Listing listing_of(const PlainState& state, const Content& content) {
    Listing listing;
    for (const auto& [label, structure] : state.structures) list_structure(label, structure, listing);
    for (const auto& [label, tile] : state.tiles) {
        listing.things.push_back(label);
        const std::optional<TileTypeIndex> type = content.names().tile_types.find(tile.type);
        if (type && tile.health < content[*type].health)
            listing.values.push_back({label, "health", format_thousandths(tile.health)});
    }
    for (const auto& [item, count] : state.ground) {
        listing.values.push_back(
            {{}, std::string(ground_prefix) + first_spelling(content.names().items, item), std::to_string(count)});
    }
    listing.sort();
    return listing;
}

std::vector<std::string> words_of(const Listing& listing, const Labels& labels) {
    std::vector<std::string> words;
    words.reserve(listing.things.size() + listing.parts.size() + listing.values.size());
    for (const Label label : listing.things) words.push_back(labels[label]);
    for (const auto& [label, name] : listing.parts) words.push_back(labels[label] + '/' + name);
    for (const auto& [label, key, value] : listing.values)
        words.push_back(fmt::format("{}{}={}", label ? labels[*label] + '/' : "", key, value));
    return words;
}

}  // namespace stockade
