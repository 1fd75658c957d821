#include "formats/config/values.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "core/ids.hpp"
#include "formats/config/numbers.hpp"

namespace stockade::config {

std::string text_of(const Entry& owner, std::string_view name) {
    const Entry* entry = owner.find(name);
    return entry == nullptr ? "" : std::string(entry->text());
}

std::vector<std::string> texts_of(const Entry& owner, std::string_view name) {
    std::vector<std::string> texts;
    for (const Node* element : owner.elements(name)) {
        if (!element->text.empty()) texts.emplace_back(element->text);
    }
    return texts;
}

double NumberReader::real(const Entry& owner, std::string_view name) {
    const Entry* entry = owner.find(name);
    if (entry == nullptr || entry->text().empty()) return 0;
    const std::optional<double> value = evaluate_number(entry->text());
    if (!value) warn_once(*entry, "is not a number, and counts as 0", "write a number, or #define the name");
    return value.value_or(0);
}

std::int32_t NumberReader::whole(const Entry& owner, std::string_view name) {
    return static_cast<std::int32_t>(within(owner, name, number_max));
}

std::uint32_t NumberReader::mask(const Entry& owner, std::string_view name) {
    return static_cast<std::uint32_t>(within(owner, name, std::numeric_limits<std::uint32_t>::max()));
}

std::int64_t NumberReader::within(const Entry& owner, std::string_view name, std::int64_t high) {
    STOCKADE_ASSERT(high >= number_max);
    const double value = real(owner, name);
    const double kept = std::clamp(value, static_cast<double>(-number_max), static_cast<double>(high));
    if (kept != value) {
        warn_once(*owner.find(name), fmt::format("does not fit 32 bits, and counts as {}", kept),
                  "write a smaller number");
    }
    return static_cast<std::int64_t>(kept);
}

void NumberReader::warn_once(const Entry& entry, const std::string& cause, std::string fix) {
    if (!warned_of_.insert(&entry).second) return;
    warn(warnings_, entry.place(), fmt::format("{} = {} {}", entry.name(), entry.text().substr(0, 60), cause),
         std::move(fix));
}

}  // namespace stockade::config
