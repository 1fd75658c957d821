#include "properties/state/labels.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/input_error.hpp"

namespace stockade {
namespace {

/// Hosts number their labels. Those that differ only in the last digit get slots side by side, which spares most of
/// them a cache miss; so a probe strides past such a run.
std::uint32_t hash_of_label(std::string_view name) {
    if (name.empty()) return 0;
    const std::size_t stem = std::hash<std::string_view>{}(name.substr(0, name.size() - 1));
    return static_cast<std::uint32_t>(stem) + static_cast<std::uint8_t>(name.back());
}

constexpr std::size_t probe_stride = 11;

}  // namespace

const std::string* Labels::name_of(Label label) const {
    const std::size_t number = index_of(label);
    if (number < entries_.size() && entries_[number].label == label) return &entries_[number].value;
    const std::size_t* position = displaced_.find(label);
    return position == nullptr ? nullptr : &entries_[*position].value;
}

std::size_t Labels::slot_of(std::string_view name, std::uint32_t hash) const {
    STOCKADE_DEBUG_ASSERT(entries_.size() < slots_.size());
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + probe_stride) & mask) {
        const Slot slot = slots_[at];
        if (slot.entry == 0 || (slot.hash == hash && entries_[slot.entry - 1].value == name)) return at;
    }
}

void Labels::add(Label label, std::string_view name, std::uint32_t hash, std::size_t slot) {
    STOCKADE_DEBUG_ASSERT(slots_[slot].entry == 0);
    const std::size_t position = entries_.size();
    if (index_of(label) != position) displaced_[label] = position;
    entries_.push_back({label, std::string(name)});
    next_ = std::max(next_, index_of(label) + 1);
    slots_[slot] = {hash, static_cast<std::uint32_t>(position + 1)};
    if (2 * position < slots_.size()) return;

    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot moved : old) {
        if (moved.entry == 0) continue;
        std::size_t at = moved.hash & mask;
        while (slots_[at].entry != 0) at = (at + probe_stride) & mask;
        slots_[at] = moved;
    }
}

std::optional<Label> Labels::find(std::string_view name) const {
    const std::uint32_t entry = slots_[slot_of(name, hash_of_label(name))].entry;
    return entry == 0 ? std::nullopt : std::optional(entries_[entry - 1].label);
}

Label Labels::intern(std::string_view name) {
    const std::uint32_t hash = hash_of_label(name);
    const std::size_t slot = slot_of(name, hash);
    if (slots_[slot].entry != 0) return entries_[slots_[slot].entry - 1].label;
    if (next_ == label_limit) {
        throw InputError({}, fmt::format("there are more than {} labels", label_limit),
                         "reuse the labels of things that are gone");
    }
    const auto label = id_at<Label>(next_);
    add(label, name, hash, slot);
    return label;
}

bool Labels::bind(Label label, std::string_view name) {
    const std::uint32_t hash = hash_of_label(name);
    const std::size_t slot = slot_of(name, hash);
    if (name_of(label) != nullptr || slots_[slot].entry != 0) return false;
    add(label, name, hash, slot);
    return true;
}

std::string Labels::operator[](Label label) const {
    if (const std::string* name = name_of(label)) return *name;
    std::string letters;
    for (std::size_t rest = index_of(label) + 1; rest > 0; rest = (rest - 1) / 26) {
        letters += static_cast<char>('a' + (rest - 1) % 26);
    }
    std::ranges::reverse(letters);
    while (!entries_.empty() && find(letters)) letters += '_';
    return letters;
}

std::optional<Label> Labels::spelt_by(std::string_view letters) {
    std::size_t number = 0;
    for (const char letter : letters) {
        number = 26 * number + (letter - 'a' + 1);
        if (letter < 'a' || letter > 'z' || number > label_limit) return std::nullopt;
    }
    return letters.empty() ? std::nullopt : std::optional(id_at<Label>(number - 1));
}

std::vector<Label> in_order_and_once(std::vector<Label> labels) {
    std::ranges::sort(labels);
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
    return labels;
}

}  // namespace stockade
