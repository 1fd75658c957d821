#include "properties/state/listing.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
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

using Field = ListedValue::Field;

/// An engine's numbers are cut down to this, so that no sum of them overflows.
constexpr std::int64_t listed_number_max = std::int64_t{1} << 40;

/// The key of a field is its prefix, the name and its suffix.
struct KeyForm {
    Field field;
    std::string_view prefix;
    std::string_view suffix;
    bool has_name = true;
};

/// In the order of trying.
constexpr auto key_forms = std::to_array<KeyForm>({
    {Field::ground, ground_prefix, ""},
    {Field::mounted, "", ".mounted"},
    {Field::ruined, "", ".ruined"},
    {Field::zone_health, "", ".health"},
    {Field::tile_health, "health", "", false},
    {Field::open, "open", "", false},
    {Field::count, "", ""},
});

constexpr bool is_health(Field field) { return field == Field::zone_health || field == Field::tile_health; }

std::optional<std::int64_t> read_listed_number(Field field, std::string_view text) {
    const std::optional<double> number = parse_number<double>(text);
    if (!number || !std::isfinite(*number) || (!is_health(field) && *number != std::trunc(*number)))
        return std::nullopt;
    constexpr auto most = static_cast<double>(listed_number_max);
    return std::llround(std::clamp(*number * (is_health(field) ? double{hit_point} : 1.0), -most, most));
}

void list_structure(Label label, const PlainStructure& structure, Listing& listing) {
    listing.things.push_back(label);
    listing.sync_words[label] = structure.words;
    for (const std::string& part : structure.built) listing.parts.push_back({label, part});
    for (const auto& [slot, stack] : structure.stacks) {
        listing.values.push_back({label, slot, Field::count, stack.count});
        if (stack.ruined) listing.values.push_back({label, slot, Field::ruined, 1});
        if (stack.mounted) listing.values.push_back({label, slot, Field::mounted, 1});
    }
    for (const auto& [zone, left] : structure.damaged)
        listing.values.push_back({label, zone, Field::zone_health, left});
    if (structure.open) listing.values.push_back({label, "", Field::open, 1});
}

void read_value_into(PlainStructure& site, const ListedValue& value) {
    if (value.field == Field::open) site.open = value.number > 0;
    if (const ZoneSpec* zone = value.field == Field::zone_health ? site.zone(value.name) : nullptr)
        site.damaged[zone->name] = value.number;
    const SlotSpec* const slot = value.field <= Field::ruined ? site.slot(value.name) : nullptr;
    if (slot == nullptr || value.number <= 0) return;
    // A slot's count is sorted before its other fields.
    if (value.field == Field::count) site.stacks[slot->name].count = value.number;
    if (const auto stack = site.stacks.find(slot->name); stack != site.stacks.end() && value.field != Field::count)
        (value.field == Field::ruined ? stack->second.ruined : stack->second.mounted) = true;
}

}  // namespace

ListedValue ListedValue::read(std::optional<Label> label, std::string_view key, std::string_view value) {
    for (const auto& [field, prefix, suffix, has_name] : key_forms) {
        const bool fits =
            has_name ? key.starts_with(prefix) && key.ends_with(suffix) : equals_ignoring_case(key, prefix);
        if (!fits || label.has_value() == (field == Field::ground)) continue;
        const std::optional<std::int64_t> number = read_listed_number(field, value);
        if (!number) break;
        const std::string_view name = key.substr(prefix.size(), key.size() - prefix.size() - suffix.size());
        return {label, std::string(name), field, *number, std::string(value)};
    }
    return {label, std::string(key), Field::other, 0, std::string(value)};
}

std::string ListedValue::key() const {
    const auto* const form = std::ranges::find(key_forms, field, &KeyForm::field);
    return form == key_forms.end() ? name : fmt::format("{}{}{}", form->prefix, name, form->suffix);
}

std::string ListedValue::value_text() const {
    if (!spelling.empty() || field == Field::other) return spelling;
    return is_health(field) ? format_thousandths(number) : std::to_string(number);
}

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
    sync_words.clear();
}

bool Listing::has(Label label) const { return std::ranges::binary_search(things, label); }

bool Listing::has(Label label, const std::string& part) const {
    return std::ranges::binary_search(parts, ListedPart{label, part});
}

std::span<const ListedPart> Listing::parts_of(Label label) const {
    return std::ranges::equal_range(parts, label, {}, &ListedPart::label);
}

std::span<const ListedValue> Listing::values_of(std::optional<Label> label) const {
    return std::ranges::equal_range(values, label, {}, &ListedValue::label);
}

std::vector<Label> Listing::labels() const {
    std::vector<Label> all = things;
    for (const ListedPart& part : parts) all.push_back(part.label);
    for (const ListedValue& value : values) {
        if (value.label) all.push_back(*value.label);
    }
    return in_order_and_once(std::move(all));
}

std::vector<Label> ListingChange::labels() const {
    std::vector<Label> all = came.labels();
    std::ranges::copy(went.labels(), std::back_inserter(all));
    return in_order_and_once(std::move(all));
}

Listing operator-(const Listing& all, const Listing& some) {
    STOCKADE_DEBUG_ASSERT(std::ranges::is_sorted(all.things) && std::ranges::is_sorted(some.things));
    return {words_beyond(all.things, some.things), words_beyond(all.parts, some.parts),
            words_beyond(all.values, some.values)};
}

ListingChange change_between(const Listing& before, const Listing& after) {
    return before == after ? ListingChange{} : ListingChange{after - before, before - after};
}

Listing listing_of(const PlainState& state, const Content& content) {
    Listing listing;
    for (const auto& [label, structure] : state.structures) list_structure(label, structure, listing);
    for (const auto& [label, tile] : state.tiles) {
        listing.things.push_back(label);
        const std::optional<TileTypeIndex> type = content.names().tile_types.find(tile.type);
        if (type && tile.health < content[*type].health)
            listing.values.push_back({label, "", Field::tile_health, tile.health});
    }
    for (const auto& [item, count] : state.ground) {
        listing.values.push_back({{}, first_spelling(content.names().items, item), Field::ground, count});
    }
    listing.sort();
    return listing;
}

PlainStructure structure_in(const Listing& listing, Label label, const StructureSpec& type) {
    PlainStructure site{.type = &type};
    for (const ListedPart& part : listing.parts_of(label)) site.built.insert(part.name);
    for (const ListedValue& value : listing.values_of(label)) read_value_into(site, value);
    if (const auto words = listing.sync_words.find(label); words != listing.sync_words.end())
        site.words = words->second;
    return site;
}

std::vector<std::string> words_of(const Listing& listing, const Labels& labels) {
    std::vector<std::string> words;
    words.reserve(listing.things.size() + listing.parts.size() + listing.values.size());
    for (const Label label : listing.things) words.push_back(labels[label]);
    for (const auto& [label, name] : listing.parts) words.push_back(labels[label] + '/' + name);
    for (const ListedValue& value : listing.values) {
        words.push_back(
            fmt::format("{}{}={}", value.label ? labels[*value.label] + '/' : "", value.key(), value.value_text()));
    }
    return words;
}

std::string describe(const ListingChange& change, const Labels& labels) {
    Listing went = change.went;
    // A value that changed needs only its new word.
    std::erase_if(went.values, [&](const ListedValue& old) {
        return std::ranges::any_of(change.came.values_of(old.label),
                                   [&](const ListedValue& now) { return now.key() == old.key(); });
    });
    const std::string lost = went.empty() ? "" : listed(words_of(went, labels)) + " went";
    const std::string gained = change.came.empty() ? "" : listed(words_of(change.came, labels)) + " came";
    return lost + (lost.empty() || gained.empty() ? "" : "; ") + gained;
}

}  // namespace stockade
