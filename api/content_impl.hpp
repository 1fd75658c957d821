#pragma once

#include <string>
#include <vector>

#include <stockade/world.hpp>

#include "replay/log.hpp"

namespace stockade::api {

struct Content::Impl {
    LogHeader header;
    std::vector<std::string> warnings;
};

}  // namespace stockade::api
