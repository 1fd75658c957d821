// What the natives of strings share.
#pragma once

#include <algorithm>
#include <string_view>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

constexpr std::string_view blank_bytes = " \t\r\n";

/// The string that the method is called on, paid for as if all of it were read.
inline std::string_view own_text(Call& call) {
    const std::string_view text = call.machine.text(call.self());
    call.machine.charge_for_scan(text.size());
    return text;
}

inline std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blank_bytes), text.size()));
    return text.substr(0, text.find_last_not_of(blank_bytes) + 1);
}

}  // namespace stockade::enforce
