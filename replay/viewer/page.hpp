#pragma once

#include <string>

#include "replay/viewer/viewer_data.hpp"

namespace stockade::viewer {

/// One HTML file that holds the data, the styles and the scripts, and loads nothing.
std::string page_of(const ViewerData& data);

}  // namespace stockade::viewer
