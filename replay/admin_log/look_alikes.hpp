// Whether a line of no known shape may be about building, so that an import can say what it did not understand.
#pragma once

#include <string_view>

namespace stockade::admin_log {

/// `text` is what follows a line's time. Chat does not count, nor does a verb in a quoted name or an item's name.
bool looks_like_building(std::string_view text);

}  // namespace stockade::admin_log
