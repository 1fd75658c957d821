#pragma once

#include <string>

#include "replay/viewer/film.hpp"

namespace stockade::viewer {

/// One HTML file that holds the film, the styles and the scripts, and loads nothing.
std::string page_of(const Film& film);

}  // namespace stockade::viewer
