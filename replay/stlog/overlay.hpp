#pragma once

#include "replay/log.hpp"

namespace stockade::stlog {

/// Applies what the command line changes to a header whose content is embedded. The types that the new content
/// defines or patches replace those of the same name, and the log keeps its others. False if nothing changed.
bool overlay(LogHeader& header, const LogOverrides& overrides);

}  // namespace stockade::stlog
