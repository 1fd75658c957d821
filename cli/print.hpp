#pragma once

#include <utility>

#include <fmt/core.h>

#include "base/platform.hpp"

namespace stockade::cli {

/// Writes a command's results. It throws if they cannot be written, so that no work goes on behind a closed pipe.
template <class... Values>
void print_out(fmt::format_string<Values...> format, Values&&... values) {
    write_to_standard_output(fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace stockade::cli
