#pragma once

#include <functional>
#include <string>

#include "core/content_spec.hpp"

namespace stockade {

/// Config text that, loaded with no stock content, gives the same structures, tools and slots but for their locations.
std::string write_config(const ContentSpec& content);

/// For comparing content that was read from different files.
ContentSpec without_locations(ContentSpec content);
void for_each_location(ContentSpec& content, const std::function<void(SourceLocation&)>& visit);

}  // namespace stockade
