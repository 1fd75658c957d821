#include "formats/config/slips.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/ids.hpp"

namespace stockade::config {
namespace {

struct SlipWording {
    std::string_view cause;  ///< follows the slip's key, if it has one
    std::string_view fix;
};

/// In the order of Slip::Kind.
constexpr auto slip_wordings = std::to_array<SlipWording>({
    {"a ; is missing after this", "add the ;"},
    {"a ; stands inside a list", "separate values with commas"},
    {"a comma follows the last value of a list", "remove the comma"},
    {" is defined twice in one class; the last counts", "remove one of them"},
});

std::string fix_of(const Slip& slip) { return std::string(slip_wordings.at(index_of(slip.kind)).fix); }

}  // namespace

std::string cause_of(const Slip& slip) {
    STOCKADE_ASSERT(slip.key.empty() || slip.kind == Slip::Kind::repeated_key);
    return fmt::format("{}{}", slip.key, slip_wordings.at(index_of(slip.kind)).cause);
}

std::vector<Diagnostic> summarise_slips(std::vector<Slip> slips) {
    const auto file_of = [](const Slip& slip) { return std::string_view(slip.place.source->name); };
    const auto position_of = [&](const Slip& slip) {
        return std::tuple(file_of(slip), slip.place.offset, slip.kind, slip.key);
    };
    std::ranges::sort(slips, {}, position_of);
    // A header's slips come again each time that it is included.
    slips.erase(std::ranges::unique(slips, {}, position_of).begin(), slips.end());

    std::vector<Diagnostic> warnings;
    for (auto first = slips.begin(); first != slips.end();) {
        const auto end = std::ranges::upper_bound(first, slips.end(), file_of(*first), {}, file_of);
        STOCKADE_ASSERT(first < end);
        Diagnostic& warning = warnings.emplace_back(first->place.diagnostic(cause_of(*first), fix_of(*first)));
        if (const auto more = static_cast<std::size_t>(end - first - 1); more > 0)
            warning.cause += fmt::format(" (and {} in this file, which -v lists)", counted(more, "more slip"));
        while (++first != end && spdlog::should_log(spdlog::level::debug))
            spdlog::debug("{}", describe({first->place.location(), cause_of(*first), fix_of(*first)}, "warning"));
        first = end;
    }
    return warnings;
}

}  // namespace stockade::config
