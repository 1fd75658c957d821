#pragma once

#include <stdexcept>

namespace stockade {

/// Stored bytes, or an action, that no correct writer produces. Whoever knows the file and the place turns it into
/// an InputError.
class Malformed : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_malformed(const char* cause) { throw Malformed(cause); }

inline void well_formed(bool condition, const char* otherwise) {
    if (!condition) throw_malformed(otherwise);
}

}  // namespace stockade
